import { FootnoteError } from '../../core/errors.ts';
import { clip } from '../../core/words.ts';
import type { Cell, Table } from '../../documents/document.ts';
import { type Chart, checked, isDate, isYear } from './chart.ts';
import { NO_VALUE } from './read-column.ts';

export interface ChartRequest {
  type: Chart['type'];
  /** The column of labels. */
  x: string;
  /** The column of values, or one for each series. */
  y: string | string[];
  title: string;
}

/** Rows that share a label are summed, except in a scatter chart, where each row is a point. */
export function chartFromTable(table: Table, { type, x, y, title }: ChartRequest): Chart {
  const labels = columnOf(table, x);
  const columns = [y].flat().map((name) => columnOf(table, name));
  const groups = new Map<Cell, { label: string | number; rows: Cell[][] }>();
  for (const [at, row] of table.rows.entries()) {
    const cell = row[labels.index] ?? null;
    // A row with no label still counts towards a whole, but has no place on an axis.
    if (cell === null && (type === 'line' || type === 'scatter')) continue;
    const label = typeof cell === 'number' ? cell : String(cell ?? '(blank)').trim();
    const key = type === 'scatter' ? at : String(label);
    const group = groups.get(key) ?? { label, rows: [] };
    group.rows.push(row);
    groups.set(key, group);
  }
  const points = [...groups.values()];
  if (points.every(({ label }) => isYear(label) || isDate(label)))
    points.sort((a, b) => String(a.label).localeCompare(String(b.label)));
  const summed = points.some(({ rows }) => rows.length > 1);
  const names = columns.length === 1 ? columns[0]?.name : undefined;
  return checked({
    type,
    title,
    xLabel: labels.name,
    yLabel: summed ? `${names ?? ''} (sum)`.trim() : names,
    labels: points.map(({ label }) => label),
    series: columns.map((column) => ({ name: column.name, values: points.map(({ rows }) => sumOf(rows, column)) })),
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

function sumOf(rows: Cell[][], { name, index }: Column): number | null {
  const values = rows.flatMap((row) => {
    const cell = row[index] ?? '';
    if (typeof cell === 'number') return cell;
    if (NO_VALUE.test(String(cell))) return [];
    throw new FootnoteError(
      `The column "${name}" holds "${clip(String(cell), 40)}", which is not a number. Choose another column, or clean this one first.`,
    );
  });
  return values.length > 0 ? Number(values.reduce((sum, value) => sum + value).toPrecision(15)) : null;
}
