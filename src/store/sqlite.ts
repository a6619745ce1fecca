import { setTimeout } from 'node:timers/promises';
import type Database from 'libsql';
import { MINUTE, SECOND } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import { fileBell, memoryBell } from './bell.ts';
import type { Leases } from './leases.ts';
import { emptyLog, openDatabase } from './sqlite-file.ts';
import { createStore, type Entries, type Store } from './store.ts';

/**
 * Opens the store in a SQLite file, which several processes may share, or in `:memory:`.
 * Parameters are always bound as an array of strings, numbers and nulls: libsql aborts the process on a boolean.
 */
export function openSqliteStore(path: string): Store {
  const db = openDatabase(path);
  sweep(db);
  const sweeper = setInterval(() => {
    try {
      sweep(db);
    } catch {
      // A busy or full disk must not end the process. Expired rows are never read, and the next sweep takes them.
    }
  }, 10 * MINUTE).unref();

  return createStore({
    entries: entries(db),
    leases: leases(db),
    bell: path === ':memory:' ? memoryBell() : fileBell(`${path}-bell`),
    ping: async () => void db.exec('SELECT 1 FROM entries LIMIT 1'),
    purge: () => purge(db),
    async close() {
      clearInterval(sweeper);
      db.close();
    },
  });
}

function entries(db: Database.Database): Entries {
  const select = db.prepare('SELECT value FROM entries WHERE key = ? AND (expires IS NULL OR expires > ?)');
  const upsert = db.prepare('INSERT OR REPLACE INTO entries (key, value, expires) VALUES (?, ?, ?)');
  const remove = db.prepare('DELETE FROM entries WHERE key = ?');
  return {
    get: async (key) => (select.get([key, Date.now()]) as { value: string } | undefined)?.value,
    set: async (key, text, ttl) => void upsert.run([key, text, ttl ? Date.now() + ttl : null]),
    delete: async (key) => remove.run([key]).changes > 0,
  };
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

function sweep(db: Database.Database): void {
  for (const table of ['entries', 'leases']) db.prepare(`DELETE FROM ${table} WHERE expires <= ?`).run([Date.now()]);
}

/** `secure_delete` has zeroed the text in the newest pages. Older copies last until the log is folded in and cut. */
async function purge(db: Database.Database): Promise<void> {
  sweep(db);
  const deadline = performance.now() + 5 * SECOND;
  while (!emptyLog(db)) {
    if (performance.now() > deadline) {
      throw new FootnoteError(
        'Another program is reading my database, so deleted text is still in its files. Close it and try again.',
      );
    }
    await setTimeout(20);
  }
}
