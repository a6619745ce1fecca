import type { Address } from '../../../src/core/place.ts';
import type { ChannelTraits } from '../platform.ts';
import { type Gateway, INTENT } from './gateway.ts';
import { addressOf, bitsOf, channelJson, type Permission, type Server, TYPE, type World } from './world.ts';

export interface DiscordTraits extends ChannelTraits {
  forum?: boolean;
  /** By the id of a role or a member. */
  overwrites?: Record<string, { allow?: Permission[]; deny?: Permission[] }>;
}

const USUAL: Permission[] = ['view', 'post', 'attach', 'history', 'thread', 'postInThreads'];

/** A server that the bot is in, and the controls of its admin. The application's owner owns it, unless it is `foreign`. */
export function createServer(
  world: World,
  gateway: Gateway,
  name: string,
  { foreign = false, channels = [] as string[] } = {},
) {
  const { bot, newId } = world;
  const [id, botRole, memberRole, adminRole] = [newId(), newId(), newId(), newId()];
  const server: Server = {
    id,
    name,
    owner_id: foreign ? newId() : world.owner.id,
    roles: [
      { id, name: '@everyone', permissions: bitsOf(USUAL) },
      { id: botRole, name: 'Footnote', permissions: bitsOf(USUAL), tags: { bot_id: bot.id } },
      { id: memberRole, name: 'Member', permissions: '0' },
      { id: adminRole, name: 'Admin', permissions: bitsOf(['manageServer']) },
    ],
    members: new Map([[bot.id, [botRole]]]),
  };
  world.servers.set(id, server);
  const announce = (event: string, payload: unknown) => gateway.dispatch(event, INTENT.guilds, () => payload);
  const first = channels.map((name) => ({
    id: newId(),
    type: TYPE.text,
    name,
    guild_id: id,
    permission_overwrites: [],
  }));
  for (const channel of first) world.channels.set(channel.id, channel);
  announce('GUILD_CREATE', gateway.serverJson(server));

  function overwritesOf({ private: closed, members, botMayNot = [], overwrites }: DiscordTraits) {
    const all: NonNullable<DiscordTraits['overwrites']> = {};
    if (closed) {
      all[id] = { deny: ['view'] };
      for (const viewer of [bot.id, ...(members?.map((member) => member.id) ?? [memberRole])]) {
        all[viewer] = { allow: ['view'] };
      }
    }
    const deny = botMayNot.flatMap((deed): Permission[] => (deed === 'post' ? [deed, 'postInThreads'] : [deed]));
    if (deny.length > 0) all[bot.id] = { ...all[bot.id], deny };
    return Object.entries({ ...all, ...overwrites }).map(([id, { allow, deny }]) => ({
      id,
      type: world.users.has(id) ? 1 : 0,
      allow: bitsOf(allow),
      deny: bitsOf(deny),
    }));
  }

  return {
    team: id,
    botRole,
    channels: first.map(addressOf),
    join(user: { id: string }, admin = false) {
      server.members.set(user.id, admin ? [memberRole, adminRole] : [memberRole]);
    },
    removeUser: (user: { id: string }) => void server.members.delete(user.id),
    removeChannel(at: Address) {
      announce('CHANNEL_DELETE', channelJson(world, world.channelAt(at)));
      world.channels.delete(at.channel);
    },
    addChannel(name: string, traits: DiscordTraits = {}) {
      const type = traits.forum ? TYPE.forum : TYPE.text;
      const channel = { id: newId(), type, name, guild_id: id, permission_overwrites: overwritesOf(traits) };
      world.channels.set(channel.id, channel);
      announce('CHANNEL_CREATE', channelJson(world, channel));
      return addressOf(channel);
    },
    /** The traits replace all earlier ones. */
    changeChannel(at: Address, traits: DiscordTraits) {
      const channel = Object.assign(world.channelAt(at), { permission_overwrites: overwritesOf(traits) });
      announce('CHANNEL_UPDATE', channelJson(world, channel));
    },
    addRole(name: string, permissions: Permission[] = [], members: { id: string }[] = []) {
      const role = { id: newId(), name, permissions: bitsOf(permissions) };
      server.roles.push(role);
      for (const member of members) server.members.get(member.id)?.push(role.id);
      announce('GUILD_ROLE_CREATE', { guild_id: id, role });
      return role.id;
    },
    /** Takes View Channel from `@everyone`, as a server does that gates every channel behind a role. */
    gate() {
      server.roles[0].permissions = bitsOf(USUAL.filter((permission) => permission !== 'view'));
      announce('GUILD_ROLE_UPDATE', { guild_id: id, role: server.roles[0] });
    },
  };
}
