import { describe, expect, it } from 'vitest';
import { readDocument, readTables, unpackTable } from '../../src/documents/read-document.ts';

const ledger = (rows) =>
  Buffer.from(`Item;Amount\n${Array.from({ length: rows }, (_, row) => `Item ${row};${row},5`).join('\n')}\n`);

describe('a large file', () => {
  it('gives every row, in order', async () => {
    const [table] = await readTables(ledger(60_000), { name: 'ledger.csv' });
    const { rows } = await unpackTable(table);
    expect(rows).toHaveLength(60_000);
    expect(rows.every(([, amount], row) => amount === row + 0.5)).toBe(true);
  });

  it('lets other work finish while it is read', async () => {
    await readDocument(ledger(3), { name: 'loads-the-parser.csv' });
    const finished = [];
    const read = (name, rows) => readDocument(ledger(rows), { name }).then(() => finished.push(name));
    await Promise.all([read('large.csv', 30_000), read('small.csv', 3)]);
    expect(finished).toEqual(['small.csv', 'large.csv']);
  });

  it('stops being read when its run is stopped, even while it waits its turn', async () => {
    const run = new AbortController();
    const reading = Array.from({ length: 6 }, () => readDocument(ledger(30_000), { name: 'ledger.csv' }, run.signal));
    run.abort('stopped');
    expect(await Promise.allSettled(reading)).toEqual(Array(6).fill({ status: 'rejected', reason: 'stopped' }));
    expect((await readDocument(ledger(30_000), { name: 'ledger.csv' })).text).toContain('| Item 29999 | 29999,5 |');
  });
});
