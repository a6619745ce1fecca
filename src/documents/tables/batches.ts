import type { Cell } from '../document.ts';

const BATCH_CELLS = 20_000;

/** Keeps rows as batches of JSON, which take a tenth of the memory that arrays of cells do. */
export function createBatcher(): { add(row: Cell[]): void; finish(): string[] } {
  const batches: string[] = [];
  let rows: Cell[][] = [];
  let cells = 0;
  function flush(): void {
    if (rows.length > 0) batches.push(JSON.stringify(rows));
    rows = [];
    cells = 0;
  }
  return {
    add(row) {
      rows.push(row);
      cells += row.length;
      if (cells >= BATCH_CELLS) flush();
    },
    finish() {
      flush();
      return batches;
    },
  };
}

/** Unpacks a batch only when its turn comes. */
export function* rowsIn(batches: string[]): Generator<Cell[]> {
  for (const batch of batches) yield* JSON.parse(batch);
}
