import {
  type APIApplication,
  type APIPartialGuild,
  RESTJSONErrorCodes as Code,
  LimitedCollection,
  Routes,
  TeamMemberMembershipState,
} from 'discord.js';
import { MINUTE } from '../../src/core/clock.ts';
import { tolerate } from './api.ts';
import { memberOf } from './describe.ts';
import type { Discord } from './discord.ts';

const PAGE = 200;

/** The servers that the bot is in. */
export async function servers(discord: Discord, after = '0'): Promise<string[]> {
  const query = new URLSearchParams({ limit: String(PAGE), after });
  const ids = (await discord.api.get<APIPartialGuild[]>(Routes.userGuilds(), { query })).map(({ id }) => id);
  return ids.length < PAGE ? ids : [...ids, ...(await servers(discord, ids.at(-1)))];
}

/** Whether the application's owner, or one of its team, owns or manages a server. Answers are kept for a minute. */
export function homeCheck(discord: Discord): (server: string) => Promise<boolean> {
  const known = new LimitedCollection<string, { at: number; answer: Promise<unknown> }>({ maxSize: 10_000 });

  function remember<T>(key: string, load: () => Promise<T>): Promise<T> {
    const earlier = known.get(key);
    if (earlier && Date.now() - earlier.at < MINUTE) return earlier.answer as Promise<T>;
    const answer = load();
    known.set(key, { at: Date.now(), answer });
    answer.catch(() => known.delete(key));
    return answer;
  }

  async function owners(): Promise<string[]> {
    const { owner, team } = await discord.api.get<APIApplication>(Routes.currentApplication());
    if (!team) return owner ? [owner.id] : [];
    const accepted = team.members.filter((member) => member.membership_state === TeamMemberMembershipState.Accepted);
    return accepted.map(({ user }) => user.id);
  }

  async function isHome(id: string): Promise<boolean> {
    const [ours, server] = await Promise.all([
      remember('owners', owners),
      discord.directory.server(id).catch(tolerate(Code.UnknownGuild, Code.MissingAccess)),
    ]);
    if (!server) return false;
    if (ours.includes(server.owner_id)) return true;
    const members = await Promise.all(ours.map((owner) => memberOf(discord, owner, id)));
    return members.some((member) => member?.standing === 'admin');
  }

  return (server) => remember(server, () => isHome(server));
}
