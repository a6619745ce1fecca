import type { Address } from '../core/place.ts';
import type { Store } from '../store/store.ts';
import { personKey } from './trail.ts';

export const PREFERENCES = ['language', 'depth', 'format', 'timezone'] as const;
export type Preference = (typeof PREFERENCES)[number];

/** A BCP 47 tag, a depth, a format and an IANA name. None is free text, so they may apply everywhere. */
export type Preferences = Partial<Record<Preference, string>>;

export async function preferencesOf(store: Store, at: Address, person: string): Promise<Preferences> {
  return (await store.table<Preferences>('preferences').get(personKey(at, person))) ?? {};
}

/** A value of `undefined` drops the preference. */
export function setPreferences(store: Store, at: Address, person: string, change: Preferences): Promise<Preferences> {
  return store.table<Preferences>('preferences').update(personKey(at, person), (known) => ({ ...known, ...change }));
}

export function dropPreferences(store: Store, at: Address, person: string): Promise<void> {
  return store.table<Preferences>('preferences').delete(personKey(at, person));
}
