import { ChannelType, GatewayDispatchEvents as Event, type GatewayDispatchPayload } from 'discord.js';
import type { Address } from '../../src/core/place.ts';
import type { Discord } from './discord.ts';
import { obstacleTo } from './permissions.ts';

/** Resolves to the channel to say hello in, for an event that tells of a server which has just added the bot. */
export function newcomers({ directory }: Discord): (event: GatewayDispatchPayload) => Promise<Address | undefined> {
  // Each connection, and the end of each outage, announces the old servers with the same event.
  const known = new Set<string>();

  return async ({ t, d }) => {
    if (t === Event.Ready) for (const { id } of d.guilds) known.add(id);
    if (t !== Event.GuildCreate || d.unavailable || known.has(d.id)) return;
    known.add(d.id);
    const rank = ({ id, position }: { id: string; position: number }): number =>
      id === d.system_channel_id ? -1 : position;
    const channels = d.channels.filter((channel) => channel.type === ChannelType.GuildText);
    for (const { id } of channels.toSorted((a, b) => rank(a) - rank(b))) {
      const at: Address = { platform: 'discord', team: d.id, channel: id };
      if (!(await obstacleTo(directory, 'post', at))) return at;
    }
  };
}
