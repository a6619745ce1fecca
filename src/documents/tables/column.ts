import type { Cell } from '../document.ts';
import { type Reading, readDate, readNumber } from './notations.ts';

export const MISSING = /^(?:[-–—]|\.{1,3}|:|n\/?a|n\.a\.|#n\/a|null|nan|none)$/i;
const SHORT_DATE = /^\d\d?([-/.])\d\d?\1\d\d$/;

interface Column {
  cells: Cell[];
  kind: 'number' | 'date' | 'text';
  readings: (Reading | undefined)[];
  /** The customs (as indexes into a reading's values) that some cell could only have been written in. */
  customs: Set<number>;
}

/** Dates are slow to read, and a long table repeats them. */
function remembering(read: typeof readDate): typeof readDate {
  const known = new Map<string, Reading | undefined>();
  return (text) => known.get(text) ?? known.set(text, read(text)).get(text);
}

/** A column holds numbers, or dates, when most of its cells do. */
function surveyColumn(cells: Cell[]): Column {
  const present = cells.filter((cell) => cell !== null && !MISSING.test(`${cell}`));
  const step = Math.ceil(present.length / 1000);
  const sample = present.filter((_, index) => index % step === 0).map(String);
  const mostly = (read: typeof readNumber): boolean => sample.filter((text) => read(text)).length > sample.length / 2;
  // Postcodes and article numbers would lose their zeros.
  const isCode = present.some((cell) => typeof cell === 'string' && /^0\d+$/.test(cell));
  const kind = !isCode && mostly(readNumber) ? 'number' : mostly(readDate) ? 'date' : 'text';
  const read = kind === 'number' ? readNumber : remembering(readDate);
  const readings = kind === 'text' ? [] : cells.map((cell) => (typeof cell === 'string' ? read(cell) : undefined));
  const customs = new Set<number>();
  for (const reading of readings)
    if (reading?.values.includes(undefined)) customs.add(reading.values[0] === undefined ? 1 : 0);
  return { cells, kind, readings, customs };
}

interface Settled {
  cells: Cell[];
  notes: string[];
}

function settleColumn({ cells, kind, readings }: Column, [custom, rival]: Set<number>): Settled {
  if (kind === 'text') {
    const short = cells.find((cell) => SHORT_DATE.test(`${cell}`));
    return {
      cells,
      notes: short
        ? [`is left as text: "${short}" does not say which part is the year. Write dates as YYYY-MM-DD.`]
        : [],
    };
  }
  const units = [...new Set(readings.flatMap((reading) => reading?.unit ?? []))];
  if (units.length > 1) return { cells, notes: [`is left as text: it mixes ${units.join(' and ')}.`] };

  const notes: { unit?: string; stray?: string; ambiguous?: string } = units[0] ? { unit: `is in ${units[0]}.` } : {};
  const settled = cells.map((cell, row) => {
    if (typeof cell !== 'string') return cell;
    const [first, second] = readings[row]?.values ?? [];
    if (first === undefined && second === undefined) {
      if (MISSING.test(cell)) return null;
      notes.stray ??= `has cells that are not ${kind}s and stay text, such as "${cell.slice(0, 40)}" in data row ${row + 1}.`;
      return cell;
    }
    if (first === undefined || second === undefined || first === second) return first ?? second ?? null;
    if (custom !== undefined && rival === undefined) return custom === 0 ? first : second;
    notes.ambiguous ??= `is ambiguous: "${cell}" in data row ${row + 1} may be ${first} or ${second}, so such cells stay text. Ask which is meant.`;
    return cell;
  });
  return { cells: settled, notes: Object.values(notes) };
}

/** Converts the cells whose meaning is certain. A column that does not show its custom follows the others of its kind. */
export function settleColumns(cells: Cell[][]): Settled[] {
  const columns = cells.map(surveyColumn);
  const usual = { number: new Set<number>(), date: new Set<number>(), text: new Set<number>() };
  for (const { kind, customs } of columns) for (const custom of customs) usual[kind].add(custom);
  return columns.map((column) => settleColumn(column, column.customs.size > 0 ? column.customs : usual[column.kind]));
}
