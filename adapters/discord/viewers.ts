import { PermissionFlagsBits as Bits, ChannelType, OverwriteType } from 'discord.js';
import type { Audience } from '../../src/core/place.ts';
import { has, type Location } from './permissions.ts';

/**
 * Someone can view the place exactly when they hold an allowed id and no denial applies to them. Administrators see
 * every place and the bot is no reader, so both are left out: they would only make equal audiences look different.
 */
export function viewersOf({ channel, governing, server }: Location, bot: string): NonNullable<Audience['viewers']> {
  const ours = [bot, ...server.roles.filter(({ tags }) => tags?.bot_id === bot).map(({ id }) => id)];
  const overwrites = (governing.permission_overwrites ?? []).filter(({ id }) => !ours.includes(id));
  const grants = overwrites.filter(({ allow }) => has(allow, Bits.ViewChannel)).map(({ id }) => id);
  const bars = overwrites.filter(({ id, deny }) => has(deny, Bits.ViewChannel) && !grants.includes(id));
  const barred = (id: string): boolean => bars.some((bar) => bar.id === id);

  const byRole = server.roles
    .filter(({ permissions }) => has(permissions, Bits.ViewChannel) && !has(permissions, Bits.Administrator))
    .map(({ id }) => id)
    .filter((id) => !barred(server.id) && !barred(id) && !ours.includes(id));
  const allowed = [...new Set([...grants, ...byRole])].sort();

  // A grant to a role or a member beats the denial of a role, so that denial is not the same one without them.
  const exceptions = grants.filter((id) => id !== server.id).sort();
  const denied = bars.flatMap(({ id, type }) => {
    if (type === OverwriteType.Member) return id;
    if (allowed.length === exceptions.length || id === server.id) return [];
    return exceptions.length > 0 ? `${id} unless ${exceptions.join(' ')}` : id;
  });
  if (channel.type === ChannelType.PrivateThread) denied.push(`${server.id} unless ${channel.id}`);

  return { allowed: allowed.includes(server.id) ? [server.id] : allowed, denied: denied.sort() };
}
