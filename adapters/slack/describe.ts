import { SECOND } from '../../src/core/clock.ts';
import { type Audience, type Place, unknownAudience } from '../../src/core/place.ts';
import type { Person } from '../../src/core/request.ts';
import { type Channel, isOutside } from './directory.ts';
import type { Slack } from './slack.ts';

const PATIENCE = 5 * SECOND;

export async function placeOf(slack: Slack, channel: string, thread?: string): Promise<Place> {
  const audience = await describePlace(slack, channel);
  return { platform: 'slack', team: slack.team, channel, ...(thread && { thread }), audience };
}

export async function describePlace({ directory }: Slack, id: string): Promise<Audience> {
  const channel = await orElse(directory.channel(id), undefined);
  if (!channel) return unknownAudience;
  const isShared = Boolean(channel.is_ext_shared || channel.is_pending_ext_shared);
  if (channel.is_im) {
    const outsiders = isShared || (await orElse(directory.user(channel.user ?? '').then(isOutside), true));
    return { kind: 'direct', outsiders };
  }
  const kind = isPublic(channel) ? 'public' : 'private';
  return { kind, outsiders: isShared || (await orElse(directory.hasOutsiders(id), true)) };
}

export async function canRead({ directory }: Slack, person: string, id: string): Promise<boolean> {
  const channel = await directory.channel(id);
  if (channel.is_im) return channel.user === person;
  return isPublic(channel) || (await directory.members(id)).includes(person);
}

const isPublic = ({ is_private, is_mpim }: Channel): boolean => is_private === false && !is_mpim;

export async function personOf({ directory }: Slack, id: string): Promise<Person> {
  const { name } = await orElse<Person>(directory.user(id), { id, name: id });
  return { id, name };
}

/** A look-up that fails, or is waiting out a rate limit, must not hold up a request. */
export function orElse<T>(lookUp: Promise<T>, fallback: T): Promise<T> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE, fallback);
    lookUp.then(resolve, () => resolve(fallback)).finally(() => clearTimeout(timer));
  });
}
