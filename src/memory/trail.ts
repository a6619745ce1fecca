import { DAY } from '../core/clock.ts';
import type { Address } from '../core/place.ts';
import type { Store } from '../store/store.ts';
import { channelKey } from './visibility.ts';

// Keys are never scanned, so forgetting needs a list of where a person's words may have gone. It holds none of them.

/** A run that was given someone's words. */
export interface Visit {
  runId: string;
  requestId: string;
  place: Address;
  at: number;
}

/** An exchange that is too old to be used may lie in its conversation for as long again. */
const KEPT_FOR = 61 * DAY;

/** A Discord user is the same in every server, and in their DM, which has none. */
export function personKey({ platform, team }: Address, person: string): string {
  return [platform, platform === 'discord' ? '' : team, person].join(':');
}

export async function channelsOf(store: Store, person: string): Promise<Address[]> {
  return (await store.table<Address[]>('trail-channels').get(person)) ?? [];
}

export async function visitsOf(store: Store, person: string): Promise<Visit[]> {
  return (await store.table<Visit[]>('trail-runs').get(person)) ?? [];
}

export async function noteChannel(store: Store, { platform, team, channel }: Address, id: string): Promise<void> {
  const at = { platform, team, channel };
  const person = personKey(at, id);
  if ((await channelsOf(store, person)).some((known) => channelKey(known) === channelKey(at))) return;
  await store.table<Address[]>('trail-channels').update(person, (known = []) => [...known, at]);
}

/** To be called before the words are stored, so that a crash cannot hide them. */
export async function noteVisit(store: Store, visit: Visit, people: string[]): Promise<void> {
  for (const id of new Set(people)) {
    const person = personKey(visit.place, id);
    if ((await visitsOf(store, person)).some(({ runId }) => runId === visit.runId)) continue;
    await noteChannel(store, visit.place, id);
    const add = (known: Visit[] = []): Visit[] => [...known.filter(({ at }) => at > visit.at - KEPT_FOR), visit];
    await store.table<Visit[]>('trail-runs').update(person, add, KEPT_FOR);
  }
}
