import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { readDocument } from '../../src/documents/read-document.ts';
import { ledgerWorkbook, MB, minutes } from '../runs/large-files.ts';
import { firstTable } from './first-table.ts';

const ledger = (rows) =>
  Buffer.from(`Item;Amount\n${Array.from({ length: rows }, (_, row) => `Item ${row};${row},5`).join('\n')}\n`);

describe('a large file', () => {
  it('gives every row, in order', async () => {
    const { rows } = await firstTable(ledger(60_000), 'ledger.csv');
    expect(rows).toHaveLength(60_000);
    expect(rows.every(([, amount], row) => amount === row + 0.5)).toBe(true);
  });

  it.each([
    ['ledger.csv', 'csv', () => ledger(250_000)],
    ['ledger.xlsx', 'office', () => ledgerWorkbook(20 * MB)],
  ])('is never held as cells all at once: %s needs under 48 MB of heap', (name, kind, bytes) => {
    const program = `
      const { perform } = await import('./src/documents/parse.ts');
      const input = { bytes: fs.readFileSync(0), about: { name: '${name}' }, kind: '${kind}' };
      console.log((await perform('tables', input)).result[0].rowCount);`;
    const flags = ['--max-old-space-size=48', '--import=tsx', '--input-type=module', '--eval', program];
    expect(Number(execFileSync(process.execPath, flags, { input: bytes() }))).toBeGreaterThan(100_000);
  });

  it('loses no paragraph when a DOCX is read in pieces', async () => {
    const { text } = await readDocument(minutes(3 * MB), { name: 'minutes.docx' });
    const items = text.split('\n\n');
    expect(items.length).toBeGreaterThan(14_000);
    expect(items).toEqual(items.map((_, at) => `Item ${at} was about heat pumps. It was put off.`));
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
