import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'libsql';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { DAY, HOUR } from '../../src/core/clock.ts';
import { checkTotals, MAX_FILE_BYTES, MAX_FILES, MB } from '../../src/workspace/limits.ts';
import { openWorkspace } from '../../src/workspace/workspace.ts';
import { otherProcess, setUp, temporaryFolder } from './setup.ts';

afterEach(() => vi.useRealTimers());

describe('a workspace', () => {
  it.each([0, 1, MB, MB + 1])('gives back a file of %i bytes as it was', async (size) => {
    const { workspace } = await setUp();
    const bytes = randomBytes(size);
    expect(await workspace.write('/outputs/data.bin', bytes)).toBe('outputs/data.bin');
    expect(bytes.equals(await workspace.read('outputs/data.bin'))).toBe(true);
    expect(await workspace.list()).toEqual([{ path: 'outputs/data.bin', size, version: expect.any(String) }]);
  });

  it('changes a version when the content changes, and only then', async () => {
    const { workspace } = await setUp();
    const versions = [];
    for (const content of ['one', 'one', 'two']) {
      await workspace.write('a.txt', Buffer.from(content));
      versions.push((await workspace.list())[0].version);
    }
    expect(versions[1]).toBe(versions[0]);
    expect(versions[2]).not.toBe(versions[0]);
  });

  it("keeps one conversation's files from another", async () => {
    const { store, paths } = await setUp({ 'a.txt': 'mine' });
    const other = openWorkspace(store, 'another thread');
    await expect(other.read('a.txt')).rejects.toThrow('There are no files yet.');
    await other.clear();
    expect(await paths()).toEqual(['workspace/a.txt']);
  });

  it('finds a file by its name alone, and otherwise says which files there are', async () => {
    const { workspace, text, paths } = await setUp({ 'uploads/a.csv': 'a', 'uploads/b.md': '', 'outputs/b.md': '' });
    expect(await text('a.csv')).toBe('a');
    await expect(text('b.md')).rejects.toThrow('There are: outputs/b.md, uploads/b.md.');
    await expect(text('outputs/a.csv')).rejects.toThrow('There are: outputs/b.md, uploads/a.csv, uploads/b.md.');
    await workspace.remove('a.csv');
    expect(await paths()).toEqual(['outputs/b.md', 'uploads/b.md']);
  });

  it('keeps two attachments of one name, and the same attachment once', async () => {
    const { workspace, text } = await setUp();
    const upload = (content) => workspace.upload({ name: 'sales.csv', bytes: Buffer.from(content) });
    const paths = [await upload('May'), await upload('June'), await upload('May'), await upload('June')];
    expect(paths).toEqual(['uploads/sales.csv', 'uploads/sales (2).csv', 'uploads/sales.csv', 'uploads/sales (2).csv']);
    expect(await Promise.all(paths.map(text))).toEqual(['May', 'June', 'May', 'June']);
  });

  it('refuses what is past a limit, and changes nothing', async () => {
    const { workspace, paths } = await setUp({ 'notes/a.txt': 'a' });
    const bytes = new Uint8Array(MAX_FILE_BYTES + 1);
    await expect(workspace.upload({ name: 'film.mp4', bytes })).rejects.toThrow('uploads/film.mp4 is 101 MB');
    await expect(workspace.write('film.mp4', bytes)).rejects.toThrow('100 MB at most');
    const many = Array.from({ length: MAX_FILES }, (_, name) => ({ path: `${name}`, bytes: new Uint8Array() }));
    await expect(workspace.apply(many)).rejects.toThrow('1,000 files at most');
    expect(() => checkTotals(Array(6).fill({ size: MAX_FILE_BYTES }))).toThrow('500 MB of files at most');
    await expect(workspace.write('notes', Buffer.from('b'))).rejects.toThrow('both a file and a folder');
    expect(await paths()).toEqual(['workspace/notes/a.txt']);
  });

  it('lets other work run while it writes a large file', async () => {
    const { workspace } = await setUp();
    const finished = [];
    setImmediate(() => finished.push('other work'));
    await workspace.write('large.bin', new Uint8Array(2 * MB)).then(() => finished.push('write'));
    expect(finished).toEqual(['other work', 'write']);
  });

  it('loses nothing when sub-agents and another process write at once', async () => {
    const database = join(temporaryFolder(), 'footnote.db');
    const { workspace, paths, text } = await setUp({}, database);
    const code = `for (let n = 0; n < 20; n++) await workspace.upload({ name: 'a.txt', bytes: Buffer.from('theirs ' + n) });`;
    const theirs = promisify(execFile)(process.execPath, otherProcess(database, code));
    await expect.poll(paths, { interval: 1 }).not.toEqual([]);
    const ours = Array.from({ length: 20 }, (_, n) =>
      workspace.upload({ name: 'a.txt', bytes: Buffer.from(`ours ${n}`) }),
    );
    await Promise.all([theirs, ...ours]);
    expect(new Set(await Promise.all((await paths()).map(text))).size).toBe(40);
  });

  it('has the old content or the new after a crash at any point, and clears up what the crash left', async () => {
    const database = join(temporaryFolder(), 'footnote.db');
    const { store, workspace, text } = await setUp({}, database);
    const [before, after] = ['a', 'b'].map((letter) => letter.repeat(MB));
    const survivors = new Set();
    for (let crashAt = 0, crashed = true; crashed; crashAt++) {
      let writes = 0;
      const failing =
        (write) =>
        (...args) =>
          writes++ < crashAt ? write(...args) : Promise.reject(new Error('crash'));
      const table = (name) => {
        const real = store.table(name);
        return { ...real, set: failing(real.set), delete: failing(real.delete) };
      };
      await workspace.write('a.txt', Buffer.from(before));
      const writing = openWorkspace({ ...store, table }, 'thread').write('a.txt', Buffer.from(after));
      crashed = await writing.then(() => false, Boolean);
      survivors.add([before, after].indexOf(await text('a.txt')));
      await workspace.clear();
    }
    expect([...survivors]).toEqual([0, 1]);
    expect(new Database(database).prepare('SELECT key FROM entries').all()).toEqual([]);
  });

  it('expires as a whole, 30 days after the last write', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const wait = (ms) => vi.setSystemTime(Date.now() + ms);
    const { workspace, paths, text } = await setUp({ 'old.txt': 'old' });
    for (const pause of [29 * DAY, 29 * DAY, 22 * HOUR]) {
      wait(pause);
      await workspace.write('new.txt', Buffer.from(`${Date.now()}`));
    }
    wait(30 * DAY - 1);
    expect(await text('old.txt')).toBe('old');
    wait(2);
    expect(await paths()).toEqual([]);
  });
});
