import { DAY } from '../../../src/core/clock.ts';
import type { NamedFile } from '../../../src/core/request.ts';
import type { Seen } from '../platform.ts';
import { type Gateway, INTENT } from './gateway.ts';
import {
  addressOf,
  type Channel,
  demand,
  found,
  LOADING,
  memberJson,
  Rejection,
  type Stored,
  TYPE,
  timeOf,
  type User,
  type World,
} from './world.ts';

export interface Body {
  content?: string;
  flags?: number;
  components?: Stored['components'];
  allowed_mentions?: { parse?: string[]; users?: string[] };
  nonce?: string;
  enforce_nonce?: boolean;
}

const idsIn = (content: string, pattern: RegExp) => [...new Set([...content.matchAll(pattern)].map(([, id]) => id))];
const usersIn = (content: string) => idsIn(content, /<@!?(\d+)>/g);
const rolesIn = (content: string) => idsIn(content, /<@&(\d+)>/g);
const callsEveryone = (content: string) => /@(everyone|here)/.test(content);

function pingedBy({ content = '', allowed_mentions: allowed = { parse: ['users', 'roles', 'everyone'] } }: Body) {
  const { parse = [], users = [] } = allowed;
  return [
    ...usersIn(content).filter((id) => parse.includes('users') || users.includes(id)),
    ...(parse.includes('roles') ? rolesIn(content) : []),
    ...(parse.includes('everyone') && callsEveryone(content) ? ['everyone'] : []),
  ];
}

function check({ content = '', components = [], nonce = '', flags = 0 }: Body, files: NamedFile[]) {
  const buttons = components.flatMap((row) => row.components);
  demand(content.length <= 2000, `content of ${content.length} characters`);
  demand(content.trim() || files.length > 0 || buttons.length > 0, 'an empty message');
  demand(flags & 4 || !/(?<!<)https?:\/\//.test(content), 'a link with its preview on');
  demand(nonce.length <= 25, 'a nonce over 25 characters');
  demand(components.length <= 5 && components.every((row) => row.components.length <= 5), 'too many buttons');
  demand(new Set(buttons.map(({ custom_id }) => custom_id)).size === buttons.length, 'a repeated custom_id');
  for (const { label, custom_id } of buttons) {
    demand(label && label.length <= 80 && custom_id && custom_id.length <= 100, `the button "${label}"`);
  }
  demand(files.length <= 10, 'more than 10 files');
  if (files.some(({ bytes }) => bytes.length > 10 * 2 ** 20)) throw new Rejection(413, 40005, 'a file over 10 MiB');
}

export function seen(message: Stored, bot: User): Seen {
  return {
    id: message.id,
    at: addressOf(message.channel),
    fromBot: message.author === bot,
    text: message.flags & LOADING ? 'Footnote is thinking…' : message.content,
    history: [...message.history],
    pinged: message.pinged,
    buttons: message.components.flatMap((row) => row.components.map(({ label }) => label)),
    files: message.files.map(({ id, ...file }) => file),
  };
}

export function createMessages(world: World, gateway: Gateway) {
  const all = (channel: string) => world.messages.get(channel) ?? [];
  const withIds = (files: NamedFile[]) => files.map((file) => ({ ...file, id: world.newId() }));

  function json(message: Stored, withContent = world.messageContent): object {
    const { id, channel, author, content, repliesTo } = message;
    const expiry = Math.floor((world.clock.now() + DAY) / 1000).toString(16);
    const readable = withContent || !channel.guild_id || author === world.bot || content.includes(`<@${world.bot.id}>`);
    const blank = { content: '', embeds: [], attachments: [], components: [], poll: undefined, message_snapshots: [] };
    return {
      id,
      channel_id: channel.id,
      type: repliesTo ? 19 : 0,
      author,
      content,
      timestamp: new Date(timeOf(id)).toISOString(),
      flags: message.flags,
      mentions: usersIn(content).flatMap((user) => world.users.get(user) ?? []),
      mention_roles: rolesIn(content),
      mention_everyone: callsEveryone(content),
      embeds: [],
      components: message.components,
      attachments: message.files.map((file) => ({
        id: file.id,
        filename: file.name.replaceAll(' ', '_'),
        size: file.bytes.length,
        content_type: file.contentType,
        url: `${world.url}/attachments/${channel.id}/${file.id}?ex=${expiry}`,
      })),
      referenced_message: repliesTo && json(repliesTo, withContent),
      ...message.extra,
      ...(readable ? {} : blank),
    };
  }

  function announce(message: Stored, event = 'MESSAGE_CREATE') {
    const { guild_id, type } = message.channel;
    if (message.onlyFor || !world.may(world.bot.id, 'view', message.channel)) return;
    const member = memberJson(world, guild_id, message.author.id);
    gateway.dispatch(event, guild_id ? INTENT.guildMessages : INTENT.directMessages, (withContent) => ({
      ...json(message, withContent),
      guild_id,
      channel_type: type,
      member: member && { ...member, user: undefined },
    }));
  }

  function add(channel: Channel, author: User, body: Body, files: NamedFile[] = [], more: Partial<Stored> = {}) {
    const { content = '', flags = 0, components = [] } = body;
    const message: Stored = {
      ...{ id: world.newId(), channel, author, content: content.trim(), flags, components },
      ...{ files: withIds(files), history: [], pinged: pingedBy(body), ...more },
    };
    world.messages.set(channel.id, [...all(channel.id), message]);
    if (channel.thread_metadata) channel.thread_metadata.archived = false;
    announce(message);
    return message;
  }

  return {
    all,
    json,
    announce,
    add,
    get: (channel: string, id: string) =>
      found(
        all(channel).find((message) => message.id === id),
        10008,
      ),
    addFromBot(channel: Channel, body: Body, files: NamedFile[], more?: Partial<Stored>) {
      check(body, files);
      return add(channel, world.bot, body, files, more);
    },
    edit(message: Stored, body: Body, files: NamedFile[]) {
      const { content = message.content, components = message.components, flags = message.flags } = body;
      check({ content, components, flags }, [...message.files, ...files]);
      if (!(message.flags & LOADING)) message.history.push(message.content);
      message.pinged = [...new Set([...message.pinged, ...pingedBy(body)])];
      message.files.push(...withIds(files));
      return Object.assign(message, { content: content.trim(), components, flags: flags & ~LOADING });
    },
    remove(message: Stored) {
      const others = all(message.channel.id).filter((other) => other !== message);
      world.messages.set(message.channel.id, others);
    },
    startThread(parent: Channel, id: string, name: string, type = TYPE.thread) {
      const thread_metadata = { archived: false, locked: false };
      const thread: Channel = { id, type, name, guild_id: parent.guild_id, parent_id: parent.id, thread_metadata };
      world.channels.set(id, thread);
      gateway.dispatch('THREAD_CREATE', INTENT.guilds, () => thread);
      // A thread that hangs from a message opens with an empty pointer to it.
      if (all(parent.id).some((message) => message.id === id)) add(thread, world.bot, {}, [], POINTER);
      return thread;
    },
  };
}
export type Messages = ReturnType<typeof createMessages>;

export const POINTER = { extra: { type: 21 } };
