import type { webApi } from '@slack/bolt';
import type { Member } from '../../src/chat/adapter.ts';
import { type Clock, MINUTE, SECOND } from '../../src/core/clock.ts';
import { type Api, allPages } from './api.ts';
import { refusedWith } from './failure.ts';
import type { SlackEvent } from './payloads.ts';
import { recent } from './recent.ts';

export type Channel = NonNullable<webApi.ConversationsInfoResponse['channel']> & { user?: string };
type User = Pick<
  NonNullable<webApi.UsersInfoResponse['user']>,
  'id' | 'name' | 'team_id' | 'tz' | 'deleted' | `is_${'admin' | 'owner' | 'stranger' | 'restricted'}`
> & { profile?: { display_name?: string; real_name?: string }; enterprise_user?: { teams?: string[] } };

export interface Directory {
  channel(id: string): Promise<Channel>;
  members(channel: string): Promise<string[]>;
  /** Whether a guest, or someone from another workspace, is in the channel. */
  hasOutsiders(channel: string): Promise<boolean>;
  user(id: string): Promise<Member>;
  /** Forgets what the event may have changed. */
  learn(event: SlackEvent): void;
}

const CHANNEL_LIFETIME = 30 * SECOND;
const USER_LIFETIME = 5 * MINUTE;
/** Beyond this many unknown members, listing the whole workspace takes fewer calls than asking about each. */
const FEW = 15;
const ABOUT_THE_CHANNEL = /^(channel|group)_/;

/** Looks things up, and remembers channels only while a `live` socket would report a change. */
export function createDirectory(api: Api, team: string, clock: Clock, live: () => boolean): Directory {
  const known = recent<{ at: number; answer: Promise<unknown> }>(100_000);
  const isFresh = (key: string, lifetime: number): boolean =>
    clock.now() - (known.get(key)?.at ?? -Infinity) < lifetime;
  const channelLifetime = (): number => (live() ? CHANNEL_LIFETIME : 0);

  function remember<T>(key: string, lifetime: number, load: () => Promise<T>): Promise<T> {
    if (!isFresh(key, lifetime)) {
      const answer = load();
      known.set(key, { at: clock.now(), answer });
      answer.catch(() => known.delete(key));
    }
    return known.get(key)?.answer as Promise<T>;
  }

  function user(id: string): Promise<Member> {
    return remember(id, USER_LIFETIME, () =>
      api
        .retrying('users.info', (web) => web.users.info({ user: id }))
        .then(
          (answer) => memberOf({ id, ...answer.user }, team),
          (error) => (refusedWith(error, /^user_not_/) ? memberOf({ id }, team) : Promise.reject(error)),
        ),
    );
  }

  async function listUsers(): Promise<void> {
    await allPages(async (paging) => {
      const { members = [], ...rest } = await api.retrying('users.list', (web) => web.users.list(paging));
      for (const listed of members) {
        const member = memberOf(listed, team);
        remember(member.id, 0, async () => member);
      }
      return rest;
    });
  }

  function members(channel: string): Promise<string[]> {
    return remember(`members:${channel}`, channelLifetime(), async () => {
      const pages = await allPages((paging) =>
        api.retrying('conversations.members', (web) => web.conversations.members({ channel, ...paging })),
      );
      return pages.flatMap((page) => page.members ?? []);
    });
  }

  return {
    user,
    members,
    channel: (channel) =>
      remember(channel, channelLifetime(), async () => {
        const answer = await api.retrying('conversations.info', (web) => web.conversations.info({ channel }));
        return answer.channel ?? {};
      }),
    async hasOutsiders(channel) {
      const ids = await members(channel);
      if (ids.filter((id) => !isFresh(id, USER_LIFETIME)).length > FEW) await remember('users', MINUTE, listUsers);
      for (let from = 0; from < ids.length; from += FEW) {
        if ((await Promise.all(ids.slice(from, from + FEW).map(user))).some(isOutside)) return true;
      }
      return false;
    },
    learn(event) {
      if (event.type === 'user_change') known.delete(event.user.id);
      else if (!('ts' in event) || ABOUT_THE_CHANNEL.test(event.subtype ?? '')) {
        known.delete(event.channel);
        known.delete(`members:${event.channel}`);
      }
    },
  };
}

export function isOutside({ standing }: Member): boolean {
  return standing === 'guest' || standing === 'outsider';
}

function memberOf(user: User, team: string): Member {
  const { id = '', profile } = user;
  const name = profile?.display_name || profile?.real_name || user.name || id;
  return { id, name, standing: standingOf(user, team), timeZone: user.tz };
}

function standingOf(user: User, team: string): Member['standing'] {
  const belongs = user.team_id === team || user.enterprise_user?.teams?.includes(team);
  if (!belongs || user.is_stranger || user.deleted) return 'outsider';
  // Single-channel guests have this flag too.
  if (user.is_restricted) return 'guest';
  return user.is_admin || user.is_owner ? 'admin' : 'member';
}
