import { createHash } from 'node:crypto';
import type { Clock } from '../core/clock.ts';
import type { Store } from '../store/store.ts';

export interface Cache<T> {
  get(key: string, maxAge?: number): Promise<T | undefined>;
  set(key: string, value: T, ttl: number): Promise<void>;
}

/** A table of values that expire. It only saves time, so a store that fails counts as an empty one. */
export function createCache<T>(name: string, store: Store, clock: Clock): Cache<T> {
  const table = store.table<{ value: T; savedAt: number; ttl: number }>(name);
  const digest = (key: string): string => createHash('sha256').update(key).digest('base64url');
  return {
    async get(key, maxAge = Infinity) {
      const entry = await table.get(digest(key)).catch(() => undefined);
      return entry && clock.now() - entry.savedAt < Math.min(entry.ttl, maxAge) ? entry.value : undefined;
    },
    set: (key, value, ttl) => table.set(digest(key), { value, savedAt: clock.now(), ttl }, ttl).catch(() => {}),
  };
}
