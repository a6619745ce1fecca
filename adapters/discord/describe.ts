import {
  type APIGuildMember,
  type APIUser,
  ChannelType,
  RESTJSONErrorCodes as Code,
  PermissionFlagsBits,
  Routes,
} from 'discord.js';
import type { Member } from '../../src/chat/adapter.ts';
import { type Address, type Audience, unknownAudience } from '../../src/core/place.ts';
import type { Person } from '../../src/core/request.ts';
import { tolerate } from './api.ts';
import type { Channel } from './directory.ts';
import type { Discord } from './discord.ts';
import { channelId, has, isHidden, isThread, locate, permissionsOf } from './permissions.ts';
import { viewersOf } from './viewers.ts';

export function personOf(user: APIUser, member?: { nick?: string | null }): Person {
  return { id: user.id, name: member?.nick ?? user.global_name ?? user.username };
}

export function addressOf(team: string | undefined, channel: Channel): Address {
  if (!team) return { platform: 'discord', channel: channel.id };
  if (!isThread(channel)) return { platform: 'discord', team, channel: channel.id };
  const parent = channel.type === ChannelType.PrivateThread ? undefined : channel.parent_id;
  return { platform: 'discord', team, channel: parent ?? channel.id, thread: channel.id };
}

export async function describePlace({ directory }: Discord, at: Address): Promise<Audience> {
  // The bot is installed in servers only, so it is never in a group DM.
  if (!at.team) return { kind: 'direct', outsiders: false };
  try {
    const [location, me] = await Promise.all([locate(directory, at.team, channelId(at)), directory.me()]);
    if (isHidden(location.governing)) return unknownAudience;
    const viewers = viewersOf(location, me.id);
    const open = viewers.allowed.includes(at.team) && viewers.denied.length === 0;
    return { kind: open ? 'public' : 'private', outsiders: false, viewers };
  } catch {
    return unknownAudience;
  }
}

export async function canRead(discord: Discord, person: string, at: Address): Promise<boolean> {
  if (!at.team) return true;
  const [{ channel, governing, server }, member] = await Promise.all([
    locate(discord.directory, at.team, channelId(at)),
    memberOf(discord, person, at.team),
  ]);
  if (!member) return false;
  const bits = permissionsOf(server, person, member.roles ?? [], governing.permission_overwrites);
  if (!has(bits, PermissionFlagsBits.ViewChannel)) return false;
  if (channel.type !== ChannelType.PrivateThread || has(bits, PermissionFlagsBits.ManageThreads)) return true;
  return Boolean(await discord.api.get(Routes.threadMembers(channel.id, person)).catch(tolerate(Code.UnknownMember)));
}

export async function channelOf({ directory }: Discord, at: Address): Promise<string> {
  return (at.channel === at.thread && (await directory.channel(at.channel)).parent_id) || at.channel;
}

export async function describeUser(discord: Discord, id: string, team: string | undefined): Promise<Member> {
  const member = team && (await memberOf(discord, id, team));
  return member || { ...personOf(await discord.api.get<APIUser>(Routes.user(id))), standing: 'outsider' };
}

export async function memberOf({ api, directory }: Discord, id: string, team: string): Promise<Member | undefined> {
  const member = await api
    .get<APIGuildMember>(Routes.guildMember(team, id))
    .catch(tolerate(Code.UnknownMember, Code.UnknownGuild, Code.MissingAccess));
  if (!member) return;
  const { user, roles } = member;
  const manages = has(permissionsOf(await directory.server(team), id, roles), PermissionFlagsBits.ManageGuild);
  return { ...personOf(user, member), standing: manages ? 'admin' : 'member', roles };
}
