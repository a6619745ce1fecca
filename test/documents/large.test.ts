import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { readDocument } from '../../src/documents/read-document.ts';
import { book, ledgerWorkbook, MB } from '../runs/large-files.ts';
import { firstTable } from './first-table.ts';

const ledger = (rows) =>
  Buffer.from(`Item;Amount\n${Array.from({ length: rows }, (_, row) => `Item ${row};${row},5`).join('\n')}\n`);

function withSmallHeap(megabytes, job, kind, input, figure) {
  const program = `
    const { perform } = await import('./src/documents/parse.ts');
    const { result } = await perform('${job}', { bytes: fs.readFileSync(0), about: {}, kind: '${kind}' });
    console.log(${figure});`;
  const flags = [`--max-old-space-size=${megabytes}`, '--import=tsx', '--input-type=module', '--eval', program];
  return Number(execFileSync(process.execPath, flags, { input }));
}

describe('a large file', () => {
  it('gives every row, in order', async () => {
    const { rows } = await firstTable(ledger(60_000), 'ledger.csv');
    expect(rows).toHaveLength(60_000);
    expect(rows.every(([, amount], row) => amount === row + 0.5)).toBe(true);
  });

  it('gives every row of a workbook', async () => {
    const { rows } = await firstTable(ledgerWorkbook(3 * MB), 'ledger.xlsx');
    expect(rows.length).toBeGreaterThan(15_000);
    expect(rows.every(([, , item, amount], at) => item === `Item ${at + 1}` && amount === ((at + 1) % 977) + 0.5)).toBe(
      true,
    );
  });

  it('is never held as cells all at once: 250,000 rows of CSV need under 48 MB of heap', () => {
    const rows = withSmallHeap(48, 'tables', 'csv', ledger(250_000), 'result[0].rowCount');
    expect(rows).toBe(250_000);
  });

  it('keeps little of each page: a PDF of 800 needs under 80 MB of heap', () => {
    expect(withSmallHeap(80, 'document', 'pdf', book(800), 'result.text.length')).toBeGreaterThan(3e6);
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
