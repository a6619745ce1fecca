import { EventEmitter } from 'node:events';
import type { KeyvStoreAdapter } from 'keyv';
import Database from 'libsql';
import { MINUTE } from '../core/clock.ts';
import type { Leases } from './leases.ts';
import { createStore, type Store } from './store.ts';

const SCHEMA = `
  PRAGMA busy_timeout = 10000;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  PRAGMA secure_delete = ON;
  CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value TEXT NOT NULL, expires INTEGER);
  CREATE INDEX IF NOT EXISTS entries_by_expiry ON entries (expires) WHERE expires IS NOT NULL;
  CREATE TABLE IF NOT EXISTS leases (name TEXT PRIMARY KEY, holder TEXT NOT NULL, expires INTEGER NOT NULL);
`;

/**
 * Opens the store in a SQLite file, which several processes may share, or in `:memory:`.
 * Parameters are always bound as an array of strings, numbers and nulls: libsql aborts the process on a boolean.
 */
export function openSqliteStore(path: string): Store {
  const db = new Database(path);
  db.exec(SCHEMA);

  const expired = db.prepare('DELETE FROM entries WHERE expires <= ?');
  expired.run([Date.now()]);
  const sweeper = setInterval(() => expired.run([Date.now()]), 10 * MINUTE).unref();

  return createStore({
    keyvStore: () => keyvStore(db),
    leases: leases(db),
    async close() {
      clearInterval(sweeper);
      db.close();
    },
  });
}

function keyvStore(db: Database.Database): KeyvStoreAdapter {
  const select = db.prepare('SELECT value FROM entries WHERE key = ?');
  const upsert = db.prepare('INSERT OR REPLACE INTO entries VALUES (?, ?, ?)');
  const remove = db.prepare('DELETE FROM entries WHERE key = ?');
  const store: KeyvStoreAdapter = Object.assign(new EventEmitter(), {
    opts: {},
    get: async <Value>(key: string) => (select.get([key]) as { value: Value } | undefined)?.value,
    set: async (key: string, value: string, ttl?: number) => upsert.run([key, value, ttl ? Date.now() + ttl : null]),
    delete: async (key: string) => remove.run([key]).changes > 0,
    clear: async () => void db.prepare('DELETE FROM entries WHERE key GLOB ?').run([`${store.namespace}:*`]),
  });
  return store;
}

function leases(db: Database.Database): Leases {
  const take = db.prepare(`
    INSERT INTO leases VALUES (?, ?, ?)
    ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, expires = excluded.expires
    WHERE holder = excluded.holder OR expires <= ?`);
  const release = db.prepare('DELETE FROM leases WHERE name = ? AND holder = ?');
  return {
    take: async (name, holder, ttl) => take.run([name, holder, Date.now() + ttl, Date.now()]).changes === 1,
    release: async (name, holder) => void release.run([name, holder]),
  };
}
