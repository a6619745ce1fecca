import { ASK_SHORTCUT } from '../../../adapters/slack/manifest.ts';
import type { Address } from '../../../src/core/place.ts';
import type { FakeUser, Sent } from '../platform.ts';
import { buttonsOf } from './blocks.ts';
import type { Methods } from './methods.ts';
import { idOf, seen } from './seen.ts';
import type { Sockets } from './socket.ts';
import { messageJson } from './wire.ts';
import { addressOf, type Channel, type File, type Stored, TEAM, type User, type World } from './world.ts';

/** What Slack makes of typed text: `<@U1>` or a channel's whole id stands for a name from the picker, and addresses become links. */
function markup(typed: string) {
  return typed.replace(
    /<@\w+>|<#C\w{8}>|\B@(?:here|channel|everyone)\b|https?:\/\/[^\s<>]*[^\s<>.,?!)]|[&<>]/g,
    (match) => {
      if (match.length === 1) return { '&': '&amp;', '<': '&lt;', '>': '&gt;' }[match] ?? match;
      if (match.startsWith('@')) return `<!${match.slice(1)}>`;
      return match.startsWith('<') ? match : `<${match.replaceAll('&', '&amp;')}>`;
    },
  );
}

export function createPerson(world: World, sockets: Sockets, { newResponseUrl }: Methods, user: User) {
  const dm: Channel = { id: world.newId('D'), name: 'directmessage', partner: user, messages: [] };
  world.users.set(user.id, user);
  world.channels.set(dm.id, dm);

  async function send(at: Address, content: Partial<Stored>): Promise<Sent> {
    const message = world.add(world.channelAt(at), user, { ...content, thread: at.thread });
    await sockets.announce(message);
    return {
      id: idOf(message),
      thread: addressOf(message.channel, at.thread ?? message.ts),
      async redeliver() {
        await sockets.announce(message);
        await sockets.announce(message, { edited: { user: user.id, ts: world.newTs() } });
      },
    };
  }

  const say = (at: Address, text: string, files: Omit<File, 'id'>[] = []) =>
    send(at, { text: markup(text), files: files.map(world.addFile) });

  const handles = (channel: Channel) => ({
    trigger_id: world.newId('trigger.'),
    response_url: newResponseUrl(user.id, channel),
  });

  async function slash(at: Address, command: string, text: string) {
    if (at.thread) throw new Error('Slack has no slash commands in threads');
    const channel = world.channelAt(at);
    const origin = { team_id: TEAM, user_id: user.id, channel_id: channel.id, channel_name: channel.name };
    await sockets.send('slash_commands', { command, text: markup(text), ...origin, ...handles(channel) });
  }

  function interact({ channel }: Stored, payload: object) {
    const origin = { team: { id: TEAM }, user: { id: user.id }, channel: { id: channel.id, name: channel.name } };
    return sockets.send('interactive', { ...origin, ...handles(channel), ...payload });
  }

  function stored(at: Address, id: string) {
    const all = [...world.channelAt(at).messages, ...(world.whispers.get(user.id) ?? [])];
    const message = all.find((message) => idOf(message) === id);
    if (!message) throw new Error(`${user.name} cannot see the message ${id}`);
    return message;
  }

  const person = {
    id: user.id,
    name: user.name,
    dm: addressOf(dm),
    command(at, name, text = '', options = {}) {
      const words = [...Object.entries(options).map((option) => option.join(':')), text];
      const isOwn = name === 'research';
      return slash(at, isOwn ? '/research' : '/footnote', (isOwn ? words : [name, ...words]).join(' ').trim());
    },
    mention: (at, text, files) => say(at, `<@${world.bot.id}> ${text}`.trim(), files),
    say,
    askAbout({ id, thread }) {
      const message = stored(thread, id);
      return interact(message, {
        type: 'message_action',
        callback_id: ASK_SHORTCUT,
        message: messageJson(world, message),
      });
    },
    click({ id, at }, label) {
      const message = stored(at, id);
      const button = buttonsOf(message.blocks).find(({ text }) => text.text === label);
      if (!button) throw new Error(`The message has no button "${label}"`);
      const isEphemeral = !message.channel.messages.includes(message);
      return interact(message, {
        type: 'block_actions',
        actions: [button],
        container: { type: 'message', message_ts: message.ts, thread_ts: message.thread, is_ephemeral: isEphemeral },
        message: isEphemeral ? undefined : messageJson(world, message),
      });
    },
    privateReplies: () => (world.whispers.get(user.id) ?? []).map((message) => seen(world, message)),
  } satisfies FakeUser;

  return {
    ...person,
    /** Any slash command, under the name that the workspace gave it. */
    slash,
    /** A message exactly as Slack would deliver it: `text` in its markup, `blocks`, `attachments` and so on. */
    sendRaw: (at: Address, { text = '', ...extra }: { text?: string }) => send(at, { text, extra }),
  };
}
