import { MINUTE } from '../../../src/core/clock.ts';
import { checkContent } from './blocks.ts';
import { seen } from './seen.ts';
import type { Sockets } from './socket.ts';
import { channelJson, fileJson, messageJson, userJson } from './wire.ts';
import { type Channel, kindOf, Refused, type Stored, TEAM, type World } from './world.ts';

export type Args = Record<string, string>;

export interface Method {
  perMinute: number;
  scope?: string;
  /** The kind of call that `fail` and `hold` know it by. */
  kind?: 'post' | 'edit' | 'upload' | 'read' | 'describe' | 'connect';
  run(args: Args): object;
}

/** Pages are short, as Slack's may be, so that a bot which ignores the cursor is found out. */
const PAGE = 200;

export function createMethods(world: World, sockets: Sockets) {
  const uploads = new Map<string, { name: string; length: number; bytes?: Uint8Array }>();
  const handles = new Map<string, { user: string; channel: Channel; until: number; uses: number }>();

  function need(scope: string) {
    if (!world.scopes.has(scope)) throw new Refused('missing_scope', { needed: scope });
  }

  function visible(id: string, access?: 'read' | 'history') {
    const channel = world.channels.get(id);
    if (!channel || (channel.withoutBot && channel.private)) throw new Refused('channel_not_found');
    if (access) need(`${kindOf(channel)}:${access}`);
    if (channel.withoutBot && access !== 'read') throw new Refused('not_in_channel');
    return channel;
  }

  function writable(id: string, thread?: string) {
    const channel = visible(id);
    if (channel.botMayNot?.includes('post')) throw new Refused('restricted_action');
    if (thread && channel.botMayNot?.includes('thread')) throw new Refused('restricted_action_non_threadable_channel');
    if (thread && !channel.messages.some((message) => message.ts === thread && !message.thread)) {
      world.violate('invalid_thread_ts', `replied under ${thread}, which is not a thread's first message`);
    }
    return channel;
  }

  function contentOf({ text, blocks, link_names, parse }: Args) {
    if (link_names === 'true' || parse === 'full') world.violations.push('let Slack turn @names into pings');
    return checkContent(world, text, blocks ? JSON.parse(blocks) : undefined);
  }

  function whisper(user: string, channel: Channel, content: Partial<Stored>) {
    world.whispers.set(user, [...(world.whispers.get(user) ?? []), world.draft(channel, world.bot, content)]);
  }

  function page<T>(all: T[], { cursor, limit }: Args) {
    if (Number(limit) > 1000) world.violate('invalid_limit', `asked for ${limit} items at once`);
    const from = Number(cursor ?? 0);
    const to = from + Math.min(Number(limit ?? 100), PAGE);
    return [all.slice(from, to), { response_metadata: { next_cursor: to < all.length ? String(to) : '' } }] as const;
  }

  const after =
    ({ oldest }: Args) =>
    (message: Stored) =>
      Number(message.ts) > Number(oldest ?? 0);
  const json = (message: Stored) => messageJson(world, message);

  const methods: Record<string, Method> = {
    'auth.test': {
      perMinute: 100,
      run: () => ({
        url: 'https://initech.slack.com/',
        team_id: TEAM,
        user_id: world.bot.id,
        bot_id: `B${world.bot.id}`,
      }),
    },
    'apps.connections.open': { perMinute: 50, kind: 'connect', run: () => ({ url: sockets.newAddress() }) },

    'chat.postMessage': {
      perMinute: 60,
      scope: 'chat:write',
      kind: 'post',
      run(args) {
        const channel = writable(args.channel, args.thread_ts);
        if (args.unfurl_links !== 'false' || args.unfurl_media !== 'false') world.violations.push('left previews on');
        const message = world.add(channel, world.bot, { ...contentOf(args), thread: args.thread_ts });
        void sockets.announce(message);
        return { channel: channel.id, ts: message.ts };
      },
    },
    'chat.update': {
      perMinute: 50,
      scope: 'chat:write',
      kind: 'edit',
      run(args) {
        const message = visible(args.channel).messages.find(({ ts }) => ts === args.ts);
        if (!message) throw new Refused('message_not_found');
        if (message.author !== world.bot) world.violate('cant_update_message', "edited someone else's message");
        const { text, blocks } = contentOf(args);
        message.history.push(seen(world, message).text);
        Object.assign(message, { text, blocks });
        void sockets.announce(message, { edited: { ts: world.newTs() } });
        return { ts: message.ts };
      },
    },
    'chat.postEphemeral': {
      perMinute: 100,
      scope: 'chat:write',
      run(args) {
        whisper(args.user, writable(args.channel, args.thread_ts), { ...contentOf(args), thread: args.thread_ts });
        return {};
      },
    },

    'conversations.info': {
      perMinute: 50,
      kind: 'describe',
      run: (args) => ({ channel: channelJson(visible(args.channel, 'read')) }),
    },
    'conversations.members': {
      perMinute: 100,
      kind: 'describe',
      run(args) {
        const [members, more] = page(world.membersOf(visible(args.channel, 'read')), args);
        return { members, ...more };
      },
    },
    'conversations.open': {
      perMinute: 50,
      scope: 'im:write',
      run({ users }) {
        const dm = [...world.channels.values()].find(({ partner }) => partner?.id === users);
        if (!dm) throw new Refused('user_not_found');
        return { channel: { id: dm.id } };
      },
    },
    'conversations.history': {
      perMinute: 50,
      kind: 'read',
      run(args) {
        const all = visible(args.channel, 'history').messages.filter(({ thread }) => !thread);
        const [messages, more] = page(all.filter(after(args)).reverse(), args);
        return { messages: messages.map(json), ...more };
      },
    },
    'conversations.replies': {
      perMinute: 50,
      kind: 'read',
      run(args) {
        const all = visible(args.channel, 'history').messages;
        const root = all.find(({ ts }) => ts === args.ts);
        if (!root) throw new Refused('thread_not_found');
        const [replies, more] = page(all.filter(({ thread }) => thread === root.ts).filter(after(args)), args);
        return { messages: [root, ...replies].map(json), ...more };
      },
    },

    'users.info': {
      perMinute: 100,
      scope: 'users:read',
      kind: 'describe',
      run(args) {
        const user = world.users.get(args.user);
        if (!user) throw new Refused('user_not_found');
        return { user: userJson(user) };
      },
    },
    'users.list': {
      perMinute: 20,
      scope: 'users:read',
      kind: 'describe',
      run(args) {
        const [members, more] = page(
          [...world.users.values()].filter(({ kind }) => kind !== 'outsider'),
          args,
        );
        return { members: members.map(userJson), ...more };
      },
    },

    'files.info': {
      perMinute: 100,
      scope: 'files:read',
      run(args) {
        const file = world.files.get(args.file);
        if (!file) throw new Refused('file_not_found');
        return { file: fileJson(world, file) };
      },
    },
    'files.getUploadURLExternal': {
      perMinute: 100,
      scope: 'files:write',
      run({ filename, length }) {
        if (!filename || !(Number(length) > 0)) world.violate('missing_argument', 'uploaded a nameless or empty file');
        const id = world.newId('F');
        uploads.set(id, { name: filename, length: Number(length) });
        return { file_id: id, upload_url: `${world.url}/upload/${id}` };
      },
    },
    'files.completeUploadExternal': {
      perMinute: 100,
      scope: 'files:write',
      kind: 'upload',
      run(args) {
        const [{ id }] = JSON.parse(args.files);
        const { name = '', bytes, length } = uploads.get(id) ?? {};
        uploads.delete(id);
        if (!bytes || bytes.length !== length) return world.violate('file_not_found', 'completed a broken upload');
        const channel = writable(args.channel_id, args.thread_ts);
        if (channel.botMayNot?.includes('attach')) throw new Refused('file_uploads_disabled');
        const file = { id, name, bytes };
        world.files.set(id, file);
        void sockets.announce(world.add(channel, world.bot, { files: [file], thread: args.thread_ts }));
        return { files: [{ id }] };
      },
    },
  };

  return {
    methods,
    store(id: string, bytes: Uint8Array) {
      const upload = uploads.get(id);
      if (!upload) throw new Refused('file_not_found');
      upload.bytes = bytes;
    },
    newResponseUrl(user: string, channel: Channel) {
      const id = world.newId('R');
      handles.set(id, { user, channel, until: world.clock.now() + 30 * MINUTE, uses: 0 });
      return `${world.url}/respond/${id}`;
    },
    respond(
      id: string,
      body: { text?: string; blocks?: object[]; response_type?: string; replace_original?: boolean },
    ) {
      const handle = handles.get(id);
      if (!handle || handle.until < world.clock.now()) throw new Refused('expired_url');
      if (++handle.uses > 5) throw new Refused('used_url');
      // After a click, the default is to overwrite the message that everyone sees.
      if (body.response_type !== 'ephemeral' || body.replace_original !== false) {
        world.violations.push('answered through a response_url in the open');
      }
      whisper(handle.user, handle.channel, checkContent(world, body.text, body.blocks));
    },
  };
}

export type Methods = ReturnType<typeof createMethods>;
