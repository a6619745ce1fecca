import {
  type APIOverwrite,
  PermissionFlagsBits as Bits,
  ChannelFlags,
  ChannelType,
  RESTJSONErrorCodes,
} from 'discord.js';
import { ChatError } from '../../src/chat/adapter.ts';
import type { Address } from '../../src/core/place.ts';
import { refusedWith, THREAD_LOCKED } from './api.ts';
import type { Channel, Directory, Server } from './directory.ts';

/** All that the bot needs, under the names that Discord's settings show. */
export const PERMISSIONS = {
  'View Channel': Bits.ViewChannel,
  'Send Messages': Bits.SendMessages,
  'Attach Files': Bits.AttachFiles,
  'Read Message History': Bits.ReadMessageHistory,
  'Create Public Threads': Bits.CreatePublicThreads,
  'Send Messages in Threads': Bits.SendMessagesInThreads,
};
type Permission = keyof typeof PERMISSIONS;

export type Deed = 'post' | 'attach files' | 'start threads' | 'read messages';

/** A channel or thread, with the channel whose permissions govern it: itself, or a thread's parent. */
export interface Location {
  channel: Channel;
  governing: Channel;
  server: Server;
}

/** The id that Discord's routes take: to them, a thread is a channel. */
export const channelId = (at: Address): string => at.thread ?? at.channel;

export const has = (bits: string | bigint | number, flag: bigint | number): boolean =>
  (BigInt(bits) & BigInt(flag)) !== 0n;

export function isThread({ type }: Channel): boolean {
  return [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread].includes(type);
}

export const isHidden = (channel: Channel): boolean => has(channel.flags ?? 0, ChannelFlags.ChannelObfuscated);

export async function locate(directory: Directory, team: string, id: string): Promise<Location> {
  const [channel, server] = await Promise.all([directory.channel(id), directory.server(team)]);
  const governing = isThread(channel) && channel.parent_id ? await directory.channel(channel.parent_id) : channel;
  return { channel, governing, server };
}

/** https://docs.discord.com/developers/topics/permissions#permission-overwrites */
export function permissionsOf(server: Server, user: string, roles: string[], overwrites: APIOverwrite[] = []): bigint {
  const held = server.roles.filter(({ id }) => id === server.id || roles.includes(id));
  let bits = held.reduce((sum, role) => sum | BigInt(role.permissions), 0n);
  if (user === server.owner_id || has(bits, Bits.Administrator)) return ~0n;
  for (const ids of [[server.id], roles, [user]]) {
    const layer = overwrites.filter(({ id }) => ids.includes(id));
    for (const { deny } of layer) bits &= ~BigInt(deny);
    for (const { allow } of layer) bits |= BigInt(allow);
  }
  return bits;
}

function needs(deed: Deed, at: Address): Permission[] {
  const send = at.thread ? 'Send Messages in Threads' : 'Send Messages';
  const byDeed: Record<Deed, Permission[]> = {
    post: [send],
    'attach files': [send, 'Attach Files'],
    'start threads': ['Create Public Threads', 'Send Messages in Threads'],
    'read messages': ['Read Message History'],
  };
  return ['View Channel', ...byDeed[deed]];
}

export function lacking(deed: Deed, at: Address, name?: string | null, missing = needs(deed, at)): ChatError {
  const list = new Intl.ListFormat('en').format(missing.map((permission) => `"${permission}"`));
  const cure = `Ask an admin to give Footnote the ${list} permission${missing.length > 1 ? 's' : ''}.`;
  return new ChatError('refused', `I can't ${deed} in ${name ? `#${name}` : `<#${at.channel}>`}. ${cure}`);
}

/**
 * What stands in the way, as far as can be told beforehand. Discord's own refusal names no permission, counts
 * towards a ban, and for history is only an empty list.
 */
export async function obstacleTo(directory: Directory, deed: Deed, at: Address): Promise<ChatError | undefined> {
  if (!at.team) return;
  const facts = await Promise.all([
    locate(directory, at.team, channelId(at)),
    directory.myMembership(at.team),
    directory.me(),
  ]).catch((error) => (refusedWith(error, RESTJSONErrorCodes.MissingAccess) ? 'hidden' : undefined));
  if (!facts) return;
  if (facts === 'hidden' || isHidden(facts[0].governing)) return lacking(deed, at);

  const [{ channel, governing, server }, { roles }, me] = facts;
  const bits = permissionsOf(server, me.id, roles, governing.permission_overwrites);
  const missing = needs(deed, at).filter((permission) => !has(bits, PERMISSIONS[permission]));
  if (missing.length > 0) return lacking(deed, at, governing.name, missing);
  if (deed !== 'read messages' && channel.thread_metadata?.locked && !has(bits, Bits.ManageThreads)) {
    return new ChatError('refused', THREAD_LOCKED);
  }
}
