import Keyv, { type KeyvStoreAdapter } from 'keyv';
import { type Leases, withLease } from './leases.ts';

/** One Keyv namespace of JSON values. `ttl` is in milliseconds; without one, a value stays. */
export interface Table<T> {
  get(key: string): Promise<T | undefined>;
  getMany(keys: string[]): Promise<(T | undefined)[]>;
  set(key: string, value: T, ttl?: number): Promise<void>;
  delete(key: string): Promise<void>;
  /** Read-modify-write under a lease, so that no other process's change is lost. Returns what was stored. */
  update(key: string, change: (value: T | undefined) => T, ttl?: number): Promise<T>;
}

export interface Store {
  table<T>(name: string): Table<T>;
  leases: Leases;
  close(): Promise<void>;
}

/** What a database has to offer to hold the store. */
export interface Backend {
  /** A new object on each call: Keyv writes its namespace into the one it is given. */
  keyvStore(): KeyvStoreAdapter;
  leases: Leases;
  close(): Promise<void>;
}

export function createStore({ keyvStore, leases, close }: Backend): Store {
  function openTable<T>(name: string): Table<T> {
    // Keyv's own serialiser gives a meaning to strings that start with a colon; plain JSON gives none.
    const json = { serialize: JSON.stringify, deserialize: JSON.parse };
    const keyv = new Keyv<T>({ store: keyvStore(), namespace: name, throwOnErrors: true, ...json });
    return {
      get: (key) => keyv.get<T>(key),
      getMany: (keys) => keyv.getMany<T>(keys),
      set: async (key, value, ttl) => void (await keyv.set(key, value, ttl)),
      delete: async (key) => void (await keyv.delete(key)),
      update: (key, change, ttl) =>
        withLease(leases, `${name}:${key}`, async () => {
          const value = change(await keyv.get<T>(key));
          await keyv.set(key, value, ttl);
          return value;
        }),
    };
  }

  const tables = new Map<string, Table<unknown>>();
  return {
    table<T>(name: string) {
      if (!tables.has(name)) tables.set(name, openTable(name));
      return tables.get(name) as Table<T>;
    },
    leases,
    close,
  };
}
