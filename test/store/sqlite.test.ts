import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import fc from 'fast-check';
import Database from 'libsql';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { HOUR } from '../../src/core/clock.ts';
import { FootnoteError } from '../../src/core/errors.ts';
import { openSqliteStore } from '../../src/store/sqlite.ts';
import { storeContract, together } from './contract.ts';
import { bytesIn, closing, newPath } from './harness.ts';

describe('the store on SQLite', () => {
  storeContract(async () => newPath());

  it('lets several processes create it at once', async () => {
    const paths = Array.from({ length: 20 }, newPath);
    const others = await together(3, 'count once', ...paths);
    expect(await Promise.all(others.map(({ exited }) => exited))).toEqual([0, 0, 0]);
    for (const path of paths) expect(await closing(openSqliteStore(path)).table('numbers').get('count')).toBe(3);
  });

  it('does not write over a change that was made while it was frozen', async () => {
    onTestFinished(() => void vi.useRealTimers());
    const numbers = closing(openSqliteStore(newPath())).table<number>('numbers');
    const addOne = vi.fn((count = 0) => count + 1);
    addOne.mockImplementationOnce((count = 0) => {
      vi.setSystemTime(Date.now() + HOUR);
      void numbers.set('count', 100);
      return count + 1;
    });
    expect(await numbers.update('count', addOne)).toBe(101);
  });

  it('sweeps expired rows and lapsed leases while it runs', async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const path = newPath();
    const store = closing(openSqliteStore(path));
    await store.table('notes').set('brief', 1, 1000);
    await store.table('notes').set('lasting', 2, 2 * HOUR);
    await store.leases.take('door', 'dead', 1000);
    vi.advanceTimersByTime(HOUR);
    const rows = closing(new Database(path)).prepare('SELECT key FROM entries UNION SELECT name FROM leases');
    expect(rows.all([])).toEqual([{ key: expect.stringMatching(/^notes:/) }]);
    expect(await store.table('notes').get('lasting')).toBe(2);
  });
});

describe('the format', () => {
  function databaseWith(sql: string, path = newPath()) {
    const db = new Database(path);
    db.exec(sql);
    db.close();
    return path;
  }

  function formatOne() {
    const path = newPath();
    copyFileSync(new URL('format-1.db', import.meta.url), path);
    return path;
  }

  function expectRefusal(path: string, message: RegExp) {
    const before = readFileSync(path);
    expect(() => openSqliteStore(path)).toThrow(FootnoteError);
    expect(() => openSqliteStore(path)).toThrow(message);
    expect(readFileSync(path).equals(before)).toBe(true);
    expect(readdirSync(dirname(path))).toEqual(['footnote.db']);
  }

  // The fixture stands for the homes that people have. If this fails, migrate them: never rebuild the fixture.
  it('opens a format 1 database, whole', async () => {
    const { table } = closing(openSqliteStore(formatOne()));
    expect(await table('notes').getMany(['plain', 'odd\0\ud800', 'until 2200', 'expired'])).toEqual([
      { text: 'Our fiscal year starts in February', tags: ['finance'] },
      '会計\0\udc00',
      true,
      undefined,
    ]);
    expect(await table('numbers').get('plain')).toBe(42);
  });

  it('refuses a newer one, and leaves it untouched', () => {
    expectRefusal(databaseWith('PRAGMA user_version = 2', formatOne()), /^.*newer Footnote \(format 2.*Upgrade.*$/);
  });

  it("refuses another program's database, and leaves it untouched", () => {
    expectRefusal(databaseWith('CREATE TABLE entries (x); PRAGMA user_version = 1'), /not a Footnote database/);
  });

  it('refuses a file that is no database, and leaves it untouched', () => {
    const path = newPath();
    writeFileSync(path, 'Dear diary,\n');
    expectRefusal(path, /not a Footnote database/);
  });
});

describe('a purge', () => {
  it('wipes deleted, overwritten and expired text from the files, with a second process attached', async () => {
    const path = newPath();
    const store = closing(openSqliteStore(path));
    const notes = store.table('notes');
    await notes.set('secret', 'SECRET interview');
    await notes.set('long', 'SECRET '.repeat(10_000));
    await notes.set('SECRET key', 1, 1);
    await notes.set('other', 'still here');
    const [reader] = await together(1, 'read and stay', path);
    await expect.poll(() => reader.lines).toContain('SECRET interview');
    await notes.delete('secret');
    await notes.set('long', 'short');
    expect((await bytesIn(dirname(path))).includes('SECRET')).toBe(true);

    await store.purge();
    const bytes = await bytesIn(dirname(path));
    expect([bytes.includes('SECRET'), bytes.includes('still here')]).toEqual([false, true]);
  });

  it('waits for a reader that still sees the text, without holding up other work', async () => {
    const path = newPath();
    const store = closing(openSqliteStore(path));
    await store.table('notes').set('a', 'SECRET');
    const reader = closing(new Database(path));
    reader.exec('BEGIN; SELECT count(*) FROM entries');
    await store.table('notes').delete('a');
    const purged = store.purge();
    reader.exec('COMMIT');
    await purged;
    expect((await bytesIn(dirname(path))).includes('SECRET')).toBe(false);
  });

  it('leaves no copy behind in pages that were split and merged', async () => {
    const path = newPath();
    const store = closing(openSqliteStore(path));
    const writes = fc.sample(fc.tuple(fc.nat(3000), fc.nat(600)), { seed: 1, numRuns: 20_000, unbiased: true });
    const keyOf = (n: number) => `${n} ${n % 3 ? 'other' : 'SECRET'}`;
    for (const [n, size] of writes) await store.table('notes').set(keyOf(n), keyOf(n).padEnd(size));
    for (let n = 0; n <= 3000; n += 3) await store.table('notes').delete(keyOf(n));
    await store.purge();
    expect((await bytesIn(dirname(path))).match(/SECRET/g)).toBeNull();
  });
});
