import { setImmediate } from 'node:timers/promises';
import { FootnoteError } from '../../core/errors.ts';
import { clip } from '../../core/words.ts';
import type { Cell, Table } from '../../documents/document.ts';
import { rowsIn } from '../../documents/tables/batches.ts';
import { type Chart, checked, isDate, isYear, MAX_POINTS, TOO_MANY_POINTS } from './chart.ts';
import { NO_VALUE } from './read-column.ts';

export interface ChartRequest {
  type: Chart['type'];
  /** The column of labels. */
  x: string;
  /** The column of values, or one for each series. */
  y: string | string[];
  title: string;
}

interface Point {
  label: string | number;
  /** For each series. */
  sums: (number | null)[];
}

/** Rows that share a label are summed, except in a scatter chart, where each row is a point. */
export async function chartFromTable(
  table: Table,
  { type, x, y, title }: ChartRequest,
  signal?: AbortSignal,
): Promise<Chart> {
  const labels = columnOf(table, x);
  const columns = [y].flat().map((name) => columnOf(table, name));
  const groups = new Map<string | number, Point>();
  let summed = false;

  function add(row: Cell[]): void {
    const cell = row[labels.index] ?? null;
    // A row with no label still counts towards a whole, but has no place on an axis.
    if (cell === null && (type === 'line' || type === 'scatter')) return;
    const values = columns.map((column) => valueIn(row, column));
    if (type === 'scatter' && values.every((value) => value === null)) return;
    const label = typeof cell === 'number' ? cell : String(cell ?? '(blank)').trim();
    const key = type === 'scatter' ? groups.size : String(label);
    const point = groups.get(key);
    if (!point) return void groups.set(key, { label, sums: values });
    point.sums = point.sums.map((sum, at) => (values[at] === null ? sum : (sum ?? 0) + (values[at] ?? 0)));
    summed = true;
  }

  for (const batch of table.batches) {
    for (const row of rowsIn([batch])) add(row);
    if (groups.size > MAX_POINTS) throw new FootnoteError(TOO_MANY_POINTS);
    await setImmediate();
    signal?.throwIfAborted();
  }

  const points = [...groups.values()];
  if (points.every(({ label }) => isYear(label) || isDate(label)))
    points.sort((a, b) => String(a.label).localeCompare(String(b.label)));
  const names = columns.length === 1 ? columns[0]?.name : undefined;
  return checked({
    type,
    title,
    xLabel: labels.name,
    yLabel: summed ? `${names ?? ''} (sum)`.trim() : names,
    labels: points.map(({ label }) => label),
    series: columns.map(({ name }, at) => ({ name, values: points.map(({ sums }) => rounded(sums[at])) })),
  });
}

interface Column {
  name: string;
  index: number;
}

function columnOf({ header }: Table, wanted: string): Column {
  const fold = (name: string): string => name.trim().toLowerCase();
  const name = header.find((one) => one === wanted) ?? header.find((one) => fold(one) === fold(wanted));
  if (name !== undefined) return { name, index: header.indexOf(name) };
  const known = header.map((one) => `"${one}"`).join(', ');
  throw new FootnoteError(`There is no column "${clip(wanted, 60)}". Choose from ${clip(known, 1500)}.`);
}

function valueIn(row: Cell[], { name, index }: Column): number | null {
  const cell = row[index] ?? '';
  if (typeof cell === 'number') return cell;
  if (NO_VALUE.test(String(cell))) return null;
  throw new FootnoteError(
    `The column "${name}" holds "${clip(String(cell), 40)}", which is not a number. Choose another column, or clean this one first.`,
  );
}

/** A sum of decimals ends in binary noise. */
function rounded(sum: number | null = null): number | null {
  return sum && Number(sum.toPrecision(15));
}
