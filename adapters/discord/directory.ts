import {
  type APIGuild,
  type APIGuildMember,
  type APIOverwrite,
  type APIUser,
  type ChannelType,
  GatewayDispatchEvents as Event,
  type GatewayDispatchPayload,
  LimitedCollection,
  Routes,
} from 'discord.js';
import type { Api } from './api.ts';

/** What Footnote reads of a server's channel or thread. */
export interface Channel {
  id: string;
  type: ChannelType;
  name?: string | null;
  flags?: number;
  guild_id?: string;
  parent_id?: string | null;
  permission_overwrites?: APIOverwrite[];
  thread_metadata?: { locked?: boolean };
}

export type Server = Pick<APIGuild, 'id' | 'owner_id' | 'roles'>;

export interface Directory {
  me(): Promise<APIUser>;
  channel(id: string): Promise<Channel>;
  server(id: string): Promise<Server>;
  myMembership(server: string): Promise<Pick<APIGuildMember, 'roles'>>;
  learn(event: GatewayDispatchPayload): void;
}

/** Looks things up over REST, and remembers them only while a `live` gateway would report a change. */
export function createDirectory(api: Api, live: () => boolean): Directory {
  const known = new LimitedCollection<string, Promise<unknown>>({ maxSize: 20_000 });
  const set = (route: string, value: unknown): unknown => known.set(route, Promise.resolve(value));

  function remember<T>(route: `/${string}`): Promise<T> {
    if (!known.has(route)) {
      const answer = api.get(route);
      known.set(route, answer);
      answer.catch(() => known.delete(route));
    }
    return known.get(route) as Promise<T>;
  }
  const lookUp = <T>(route: `/${string}`): Promise<T> => (live() ? remember(route) : api.get(route));
  const me = (): Promise<APIUser> => remember(Routes.user());

  function learn({ t, d }: GatewayDispatchPayload): unknown {
    switch (t) {
      case Event.Ready:
        // A new session replays nothing that was missed.
        known.clear();
        return set(Routes.user(), d.user);
      case Event.GuildCreate:
        if (d.unavailable) return;
        for (const channel of [...d.channels, ...d.threads]) {
          set(Routes.channel(channel.id), { ...channel, guild_id: d.id });
        }
        for (const member of d.members) set(Routes.guildMember(d.id, member.user.id), member);
        return set(Routes.guild(d.id), { id: d.id, owner_id: d.owner_id, roles: d.roles });
      case Event.ChannelCreate:
      case Event.ChannelUpdate:
      case Event.ThreadCreate:
      case Event.ThreadUpdate:
        return set(Routes.channel(d.id), d);
      case Event.ChannelDelete:
      case Event.ThreadDelete:
        return known.delete(Routes.channel(d.id));
      case Event.GuildUpdate:
      case Event.GuildDelete:
        return known.delete(Routes.guild(d.id));
      case Event.GuildRoleCreate:
      case Event.GuildRoleUpdate:
      case Event.GuildRoleDelete:
        return known.delete(Routes.guild(d.guild_id));
      case Event.GuildMemberUpdate:
        return known.delete(Routes.guildMember(d.guild_id, d.user.id));
    }
  }

  return {
    me,
    channel: (id) => lookUp(Routes.channel(id)),
    server: (id) => lookUp(Routes.guild(id)),
    myMembership: async (server) => lookUp(Routes.guildMember(server, (await me()).id)),
    learn,
  };
}
