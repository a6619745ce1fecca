import type { Cell } from '../document.ts';
import { Unreadable } from '../unreadable.ts';
import { createBatcher, rowsIn } from './batches.ts';

/** Its cells are trimmed, and it has no empty row or column. */
export interface Sheet {
  name: string;
  /** How many cells each column has something in. */
  filledIn: number[];
  /** The rows from this one on have a single cell each, and stand apart under the rest. */
  remarksFrom: number;
  rows(from?: number, to?: number): Generator<Cell[]>;
}

/** The header is looked for among this many rows. */
export const HEAD_ROWS = 200;
const MAX_MILLION_CELLS = 20;

export function checkCellCount(cells: number): void {
  if (cells > MAX_MILLION_CELLS * 1e6)
    throw new Unreadable(`it has a table of over ${MAX_MILLION_CELLS} million cells. Send the part that matters.`);
}

/** Takes a sheet in row by row. In a grid, a row that ends early has empty cells, and is not a shorter row. */
export function collectSheet(
  name: string,
  { isGrid }: { isGrid: boolean },
): { add(row: Cell[]): void; finish(): Sheet } {
  const batcher = createBatcher();
  const filledIn: number[] = [];
  let count = 0;
  let cells = 0;
  let hasWideRow = false;
  let gap: number | undefined;

  function add(row: Cell[]): void {
    let filled = 0;
    for (let column = 0; column < row.length; column++) {
      const raw = row[column] ?? null;
      row[column] = typeof raw === 'string' ? raw.trim() || null : raw;
      if (row[column] === null) continue;
      filled++;
      filledIn[column] = (filledIn[column] ?? 0) + 1;
    }
    if (filled === 0) {
      if (hasWideRow) gap ??= count;
      return;
    }
    if (filled > 1) [hasWideRow, gap] = [true, undefined];
    // Excel may end each line with thousands of commas.
    if (++count > HEAD_ROWS && row.length > filledIn.length) row.length = filledIn.length;
    cells += row.length;
    checkCellCount(cells);
    batcher.add(row);
  }

  function finish(): Sheet {
    const batches = batcher.finish();
    const used = filledIn.flatMap((_, column) => column);
    if (isGrid) checkCellCount(used.length * count);
    function tidy(row: Cell[]): Cell[] {
      if (row.length === used.length && used.length === filledIn.length) return row;
      return isGrid ? used.map((column) => row[column] ?? null) : row.filter((_, column) => filledIn[column]);
    }
    function* rows(from = 0, to = count): Generator<Cell[]> {
      if (from >= to) return;
      let index = 0;
      for (const row of rowsIn(batches)) {
        if (index >= from) yield tidy(row);
        if (++index === to) return;
      }
    }
    return { name, filledIn: filledIn.filter(Boolean), remarksFrom: gap ?? count, rows };
  }

  return { add, finish };
}
