import type { Address } from '../../../src/core/place.ts';
import type { NamedFile } from '../../../src/core/request.ts';
import type { FakeUser, Sent } from '../platform.ts';
import type { Interactions } from './interactions.ts';
import { type Messages, seen } from './messages.ts';
import { addressOf, type Channel, found, type Stored, TYPE, type User, type World } from './world.ts';

export interface DiscordUser extends FakeUser {
  /** A reply with its ping off. */
  reply(to: Sent, text: string): Promise<Sent>;
  /** A message with more fields of Discord's message object, such as `embeds` or `message_snapshots`. */
  sayWith(at: Address, text: string, extra: object): Promise<Sent>;
  closeDms(): void;
}

export function createPerson(world: World, messages: Messages, interactions: Interactions, user: User): DiscordUser {
  const dm: Channel = { id: world.newId(), type: TYPE.dm, recipients: [user] };
  world.users.set(user.id, user);
  world.channels.set(dm.id, dm);
  const everything = () => [...world.messages.values()].flat();
  const stored = ({ id }: { id: string }) => found(everything().find((message) => message.id === id));

  function enter(at: Address) {
    if (!at.thread || world.channels.has(at.thread)) return world.channelAt(at);
    return messages.startThread(found(world.channels.get(at.channel)), at.thread, 'A thread');
  }

  async function say(at: Address, content: string, files?: NamedFile[], more?: Partial<Stored>): Promise<Sent> {
    const message = messages.add(enter(at), user, { content }, files, more);
    const here = addressOf(message.channel);
    return {
      id: message.id,
      thread: message.channel.type === TYPE.text ? { ...here, thread: message.id } : here,
      async redeliver() {
        messages.announce(message);
        messages.announce(message, 'MESSAGE_UPDATE');
      },
    };
  }

  return {
    id: user.id,
    name: user.username,
    dm: addressOf(dm),
    say: (at, text, files) => say(at, text, files),
    mention: (at, text, files) => say(at, `<@${world.bot.id}> ${text}`, files),
    reply: (to, text) => say(addressOf(stored(to).channel), text, [], { repliesTo: stored(to) }),
    sayWith: (at, text, extra) => say(at, text, [], { extra }),
    closeDms: () => void world.closedDms.add(dm.id),

    async command(at, name, text, options = {}) {
      const own = interactions.commands.find((command) => command.name === name);
      const group = interactions.commands.find((command) => command.name === 'footnote');
      const definition = own ?? group?.options?.find((command) => command.name === name);
      if (!definition) throw new Error(`No command "${name}" is registered`);
      // Free text is the one option whose length the bot raises.
      const free = definition.options?.find(({ max_length }) => max_length)?.name ?? 'text';
      const given = Object.entries(text ? { [free]: text, ...options } : options).map(([name, value]) => {
        const option = definition.options?.find((option) => option.name === name);
        if (!option || option.choices?.every((choice) => choice.value !== value) || value.length > 6000) {
          throw new Error(`Discord would not let anyone send ${name}:${value} to "${definition.name}"`);
        }
        return { type: 3, name, value };
      });
      const data = own ? { name, options: given } : { name: 'footnote', options: [{ type: 1, name, options: given }] };
      await interactions.start(user, enter(at), 2, { id: '1', type: 1, ...data });
    },
    async askAbout(sent) {
      const { name } = found(interactions.commands.find(({ type }) => type === 3));
      const resolved = { messages: { [sent.id]: messages.json(stored(sent), true) } };
      await interactions.start(user, stored(sent).channel, 2, { id: '2', type: 3, name, target_id: sent.id, resolved });
    },
    async click(shown, label) {
      const message = stored(shown);
      const button = message.components.flatMap((row) => row.components).find((button) => button.label === label);
      if (!button) throw new Error(`The message has no button "${label}"`);
      await interactions.start(user, message.channel, 3, { component_type: 2, custom_id: button.custom_id }, message);
    },
    privateReplies: () =>
      everything()
        .filter(({ onlyFor, channel }) => onlyFor === user.id && channel !== dm)
        .sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)))
        .map((message) => seen(message, world.bot)),
  };
}
