import { createHash } from 'node:crypto';
import { EventEmitter } from 'node:events';
import Keyv from 'keyv';
import { LEASE_MS, type Leases, withLease } from './leases.ts';

/** One Keyv namespace of JSON values. `ttl` is in milliseconds; without one, a value stays. */
export interface Table<T> {
  get(key: string): Promise<T | undefined>;
  getMany(keys: string[]): Promise<(T | undefined)[]>;
  set(key: string, value: T, ttl?: number): Promise<void>;
  delete(key: string): Promise<void>;
  /** Read-modify-write under a lease, so that no other process's change is lost. Returns what was stored. */
  update(key: string, change: (value: T | undefined) => T, ttl?: number): Promise<T>;
}

/** Tells every process on the store, this one too, to look again. Rings may merge, and may come for no reason. */
export interface Bell {
  ring(): Promise<void>;
  /** Returns the way to stop listening. */
  listen(listener: () => void): () => void;
}

export interface Store {
  table<T>(name: string): Table<T>;
  leases: Leases;
  bell: Bell;
  /** Rejects when the database does not answer. */
  ping(): Promise<void>;
  /** Wipes what was deleted, was overwritten or has expired from the database's files. */
  purge(): Promise<void>;
  close(): Promise<void>;
}

/** Text under keys. The database expires an entry itself. */
export interface Entries {
  get(key: string): Promise<string | undefined>;
  set(key: string, text: string, ttl?: number): Promise<void>;
  delete(key: string): Promise<boolean>;
}

/** What a database has to offer to hold the store. */
export interface Backend extends Omit<Store, 'table'> {
  entries: Entries;
}

/**
 * A key may hold someone's words, which an index would keep after a purge, or a NUL, at which SQLite would cut it.
 * In UTF-8, all lone surrogates would be the same.
 */
function digest(key: string): string {
  return createHash('sha256').update(key, 'utf16le').digest('base64url');
}

export function createStore({ entries, ...backend }: Backend): Store {
  const leases: Leases = {
    take: (name, holder, ttl) => backend.leases.take(digest(name), holder, ttl),
    release: (name, holder) => backend.leases.release(digest(name), holder),
  };

  function openTable<T>(name: string): Table<T> {
    const keyv = openKeyv<T>(entries, name);
    const table: Table<T> = {
      get: (key) => keyv.get<T>(digest(key)),
      getMany: (keys) => Promise.all(keys.map(table.get)),
      set: async (key, value, ttl) => void (await keyv.set(digest(key), value, wholeMs(ttl))),
      delete: async (key) => void (await keyv.delete(digest(key))),
      async update(key, change, ttl) {
        const saved = await withLease(leases, `${name}:${key}`, async () => {
          const readAt = Date.now();
          const value = change(await table.get(key));
          // A process that froze here may have lost its lease, and would write over another's change.
          if (Date.now() - readAt > LEASE_MS / 2) return undefined;
          await table.set(key, value, ttl);
          return { value };
        });
        return saved ? saved.value : table.update(key, change, ttl);
      },
    };
    return table;
  }

  const tables = new Map<string, Table<unknown>>();
  return {
    ...backend,
    leases,
    table<T>(name: string) {
      if (!tables.has(name)) tables.set(name, openTable(name));
      return tables.get(name) as Table<T>;
    },
  };
}

function openKeyv<T>(entries: Entries, namespace: string): Keyv<T> {
  const clear = (): Promise<void> => Promise.reject(new Error('Clearing a table would scan the key space.'));
  return new Keyv<T>({
    store: Object.assign(new EventEmitter(), entries, { opts: {}, clear }),
    namespace,
    throwOnErrors: true,
    // Keyv's own serialiser gives a meaning to strings that start with a colon. It also records the expiry, on which
    // a reader deletes the key, and with it whatever another process has just written there.
    serialize: ({ value }) => JSON.stringify({ value }),
    deserialize: JSON.parse,
  });
}

/** Redis refuses a fraction, and Keyv takes 0 to mean for ever. */
function wholeMs(ttl: number | undefined): number | undefined {
  return ttl === undefined ? undefined : Math.max(1, Math.ceil(ttl));
}
