import type { Clock } from '../../../src/core/clock.ts';
import type { Address } from '../../../src/core/place.ts';
import type { NamedFile } from '../../../src/core/request.ts';

export const BITS = {
  administrator: 1n << 3n,
  manageServer: 1n << 5n,
  view: 1n << 10n,
  post: 1n << 11n,
  attach: 1n << 15n,
  history: 1n << 16n,
  thread: 1n << 35n,
  postInThreads: 1n << 38n,
};
export type Permission = keyof typeof BITS;
export const bitsOf = (names: Permission[] = []) => String(names.reduce((sum, name) => sum | BITS[name], 0n));

export const TYPE = { text: 0, dm: 1, thread: 11, privateThread: 12, forum: 15 };
export const EPHEMERAL = 64;
export const LOADING = 128;
const EPOCH = 1_420_070_400_000;

export interface User {
  id: string;
  username: string;
  bot?: boolean;
}

export interface Server {
  id: string;
  name: string;
  owner_id: string;
  roles: { id: string; name: string; permissions: string; tags?: { bot_id: string } }[];
  /** Each member's role ids. */
  members: Map<string, string[]>;
}

export interface Channel {
  id: string;
  type: number;
  name?: string;
  guild_id?: string;
  parent_id?: string;
  recipients?: User[];
  permission_overwrites?: { id: string; type: number; allow: string; deny: string }[];
  /** Who was added to a private thread. */
  joined?: string[];
  thread_metadata?: { archived: boolean; locked: boolean };
}

export interface Stored {
  id: string;
  channel: Channel;
  author: User;
  content: string;
  flags: number;
  components: { components: { label: string; custom_id: string }[] }[];
  files: (NamedFile & { id: string })[];
  history: string[];
  pinged: string[];
  repliesTo?: Stored;
  /** The one user who sees an ephemeral message. */
  onlyFor?: string;
  /** More fields of Discord's message object, such as `embeds`. */
  extra?: object;
}

/** An error answer. One with a `violation` was the bot's fault. */
export class Rejection extends Error {
  status: number;
  code: number;
  violation: boolean;

  constructor(status: number, code: number, message: string, violation = true) {
    super(message);
    this.status = status;
    this.code = code;
    this.violation = violation;
  }
}

export function demand(rule: unknown, broken: string) {
  if (!rule) throw new Rejection(400, 50035, broken);
}

export function found<T>(thing: T | undefined, code = 0): T {
  if (thing === undefined) throw new Rejection(404, code, 'Not found', false);
  return thing;
}

export function createWorld(clock: Clock, messageContent: boolean) {
  let last = 0n;
  function newId() {
    const now = BigInt(Math.floor(clock.now()) - EPOCH) << 22n;
    last = now > last ? now : last + 1n;
    return String(last);
  }
  const bot: User = { id: newId(), username: 'Footnote', bot: true };
  const owner: User = { id: newId(), username: 'owner' };
  const servers = new Map<string, Server>();
  const channels = new Map<string, Channel>();

  function may(user: string, permission: Permission, channel: Channel): boolean {
    if (!channel.guild_id) return true;
    if (channel.parent_id) return may(user, permission, found(channels.get(channel.parent_id)));
    const server = found(servers.get(channel.guild_id));
    const roles = server.members.get(user);
    if (!roles) return false;
    const set = (bits: string, name = permission) => (BigInt(bits) & BITS[name]) !== 0n;
    const held = server.roles.filter(({ id }) => id === server.id || roles.includes(id));
    if (held.some(({ permissions }) => set(permissions, 'administrator'))) return true;
    for (const ids of [[user], roles, [server.id]]) {
      const overwrites = channel.permission_overwrites?.filter(({ id }) => ids.includes(id)) ?? [];
      if (overwrites.some(({ allow }) => set(allow))) return true;
      if (overwrites.some(({ deny }) => set(deny))) return false;
    }
    return held.some(({ permissions }) => set(permissions));
  }

  return {
    clock,
    messageContent,
    token: 'fake-discord-token',
    url: '',
    bot,
    owner,
    /** The application's team, when it has one. */
    developers: [] as { user: { id: string }; membership_state: number }[],
    users: new Map([
      [bot.id, bot],
      [owner.id, owner],
    ]),
    servers,
    channels,
    /** By channel id, oldest first. */
    messages: new Map<string, Stored[]>(),
    closedDms: new Set<string>(),
    violations: [] as string[],
    newId,
    may,
    channelAt: (at: Address) => found(channels.get(at.thread ?? at.channel), 10003),
  };
}
export type World = ReturnType<typeof createWorld>;

export const timeOf = (id: string) => Number(BigInt(id) >> 22n) + EPOCH;

export function addressOf({ id, type, guild_id, parent_id }: Channel): Address {
  if (!guild_id) return { platform: 'discord', channel: id };
  if (!parent_id) return { platform: 'discord', team: guild_id, channel: id };
  return { platform: 'discord', team: guild_id, channel: type === TYPE.privateThread ? id : parent_id, thread: id };
}

export function memberJson(world: World, server: string | undefined, user: string) {
  const roles = world.servers.get(server ?? '')?.members.get(user);
  return roles && { user: world.users.get(user), roles, nick: null, joined_at: '2026-01-01T00:00:00Z', flags: 0 };
}

/** A channel that the bot cannot view reaches it obfuscated. */
export function channelJson(world: World, channel: Channel) {
  if (world.may(world.bot.id, 'view', channel)) return { flags: 0, ...channel };
  return { ...channel, name: '___hidden___', flags: 1 << 17, permission_overwrites: [] };
}
