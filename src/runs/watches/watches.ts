import { FootnoteError } from '../../core/errors.ts';
import { type Address, type Platform, unknownAudience } from '../../core/place.ts';
import type { Person, Request } from '../../core/request.ts';
import type { Store, Table } from '../../store/store.ts';
import type { Baseline } from './look.ts';
import type { Wish } from './parse-wish.ts';
import { nextTime } from './schedule.ts';

export interface Watch extends Wish {
  id: string;
  owner: Person;
  /** Whether the owner belonged to the team. One who did, and no longer does, is gone. */
  wasInTeam: boolean;
  /** Where it posts. Who can read there is asked anew each time. */
  at: Address;
  timeZone: string;
  /** When it runs next, and when that was worked out. */
  due: number;
  setAt: number;
  /** One higher each time that `due` is set, so that a turn has one name in every process, whatever the clock does. */
  turn: number;
  /** Turns in a row that came to nothing. */
  failures: number;
  /** Why it is paused, to follow "Paused because". */
  paused?: string;
}

const MOST_FOR_A_PERSON = 10;
const MOST_ACTIVE = 200;

/** They are few, so all are one value: each change is atomic, and finding those that are due takes one read. */
const list = (store: Store): Table<Watch[]> => store.table('watches');

/** What each watch has seen, by its id. */
export const baselines = (store: Store): Table<Baseline> => store.table('watch-baselines');

export async function allWatches(store: Store): Promise<Watch[]> {
  return (await list(store).get('all')) ?? [];
}

export async function findWatch(store: Store, id: string): Promise<Watch | undefined> {
  return (await allWatches(store)).find((watch) => watch.id === id);
}

/** The job of a watch's coming turn. Every process gives it the same id, and the queue takes an id once. */
export const turnId = ({ id, turn }: Watch): string => `watch:${id}:${turn}`;
export const isTurn = (jobId: string): boolean => jobId.startsWith('watch:');

/** The coming turn, as if its owner had asked for it. */
export function requestOf(watch: Watch): Request {
  const place = { ...watch.at, audience: unknownAudience };
  return { id: turnId(watch), author: watch.owner, text: watch.topic, files: [], place };
}

export function isOwner({ owner, at }: Watch, platform: Platform, person: string): boolean {
  return at.platform === platform && owner.id === person;
}

/** Refuses a change that goes past a cap, and otherwise tells every scheduler of it. */
export async function changeWatches(store: Store, change: (watches: Watch[]) => Watch[]): Promise<Watch[]> {
  const changed = await list(store).update('all', (watches = []) => withinCaps(change(watches)));
  await store.bell.ring();
  return changed;
}

export async function changeWatch(store: Store, id: string, change: (watch: Watch) => Partial<Watch>): Promise<void> {
  await changeWatches(store, (all) => all.map((watch) => (watch.id === id ? { ...watch, ...change(watch) } : watch)));
}

export function dueAt({ turn }: Pick<Watch, 'turn'>, due: number, now: number): Pick<Watch, 'due' | 'setAt' | 'turn'> {
  return { due, setAt: now, turn: turn + 1 };
}

/** Sets a watch going from now, with no catching up. */
export async function resumeWatch(store: Store, { id, schedule, timeZone }: Watch, now: number): Promise<void> {
  const due = await nextTime(schedule, timeZone, now);
  await changeWatch(store, id, (watch) => ({ ...dueAt(watch, due, now), failures: 0, paused: undefined }));
}

export async function deleteWatches(store: Store, doomed: Watch[]): Promise<void> {
  if (doomed.length === 0) return;
  await changeWatches(store, (all) => all.filter((watch) => !doomed.some(({ id }) => id === watch.id)));
  await Promise.all(doomed.map(({ id }) => baselines(store).delete(id)));
}

/** Deletes all of a person's watches, and returns how many there were. */
export async function forgetWatches(store: Store, platform: Platform, person: string): Promise<number> {
  const own = (await allWatches(store)).filter((watch) => isOwner(watch, platform, person));
  await deleteWatches(store, own);
  return own.length;
}

function withinCaps(watches: Watch[]): Watch[] {
  const newest = watches.at(-1);
  const own = watches.filter((watch) => newest && isOwner(watch, newest.at.platform, newest.owner.id));
  if (own.length > MOST_FOR_A_PERSON) {
    throw new FootnoteError(
      `You have ${MOST_FOR_A_PERSON} watches, which is the limit. Delete one with /footnote watches.`,
    );
  }
  if (watches.filter(({ paused }) => !paused).length > MOST_ACTIVE) {
    throw new FootnoteError(
      `I keep ${MOST_ACTIVE} watches going, which is the limit. Pause or delete one with /footnote watches.`,
    );
  }
  return watches;
}
