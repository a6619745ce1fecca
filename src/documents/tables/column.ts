import type { Cell } from '../document.ts';
import { readDate, readNumber } from './notations.ts';

export const MISSING = /^(?:[-–—]|\.{1,3}|:|n\/?a|n\.a\.|#n\/a|null|nan|none)$/i;
const SHORT_DATE = /^\d\d?([-/.])\d\d?\1\d\d$/;
const SAMPLED_CELLS = 1000;

/** A first look at a column's cells, to learn what kind it is. */
export interface Survey {
  /** One cell in this many is sampled. */
  step: number;
  present: number;
  numbers: number;
  dates: number;
  isCode: boolean;
}

export function startSurvey(cells: number): Survey {
  return { step: Math.ceil(cells / SAMPLED_CELLS), present: 0, numbers: 0, dates: 0, isCode: false };
}

export function surveyCell(survey: Survey, cell: Cell): void {
  if (cell === null || (typeof cell === 'string' && MISSING.test(cell))) return;
  // Postcodes and article numbers would lose their zeros.
  survey.isCode ||= typeof cell === 'string' && cell[0] === '0' && /^0\d+$/.test(cell);
  if (survey.present++ % survey.step > 0) return;
  if (readNumber(`${cell}`)) survey.numbers++;
  if (readDate(`${cell}`)) survey.dates++;
}

export interface Column {
  kind: 'number' | 'date' | 'text';
  /** The customs (as indexes into a reading's values) that some cell could only have been written in. */
  customs: Set<number>;
  units: Set<string>;
  /** The custom that its ambiguous cells are read in, or that all of it stays text. */
  verdict?: number | 'text';
  notes: { year?: string; stray?: string; ambiguous?: string };
}

/** A column holds numbers, or dates, when most of its cells do. */
export function columnOf({ step, present, numbers, dates, isCode }: Survey): Column {
  const half = Math.ceil(present / step) / 2;
  const kind = !isCode && numbers > half ? 'number' : dates > half ? 'date' : 'text';
  return { kind, customs: new Set(), units: new Set(), notes: {} };
}

/** Converts a cell whose meaning is certain, and learns from it. The column's notes name the first that is not. */
export function settleCell(column: Column, cell: Cell, row: number): Cell {
  const { kind, customs, units, notes, verdict } = column;
  if (typeof cell !== 'string' || verdict === 'text') return cell;
  if (kind === 'text') {
    if (SHORT_DATE.test(cell))
      notes.year ??= `is left as text: "${cell}" does not say which part is the year. Write dates as YYYY-MM-DD.`;
    return cell;
  }
  const reading = kind === 'number' ? readNumber(cell) : readDate(cell);
  if (!reading) {
    if (MISSING.test(cell)) return null;
    notes.stray ??= `has cells that are not ${kind}s and stay text, such as "${cell.slice(0, 40)}" in data row ${row + 1}.`;
    return cell;
  }
  const [first, second] = reading.values;
  if (reading.unit) units.add(reading.unit);
  if (first === undefined || second === undefined) customs.add(first === undefined ? 1 : 0);
  else if (first !== second) {
    if (verdict !== undefined) return verdict === 0 ? first : second;
    notes.ambiguous ??= `is ambiguous: "${cell}" in data row ${row + 1} may be ${first} or ${second}, so such cells stay text. Ask which is meant.`;
    return cell;
  }
  return first ?? second ?? null;
}

/**
 * Rules on what only a whole column shows, and returns whether its cells must then be settled again.
 * A column that does not show its custom follows the others of its kind.
 */
export function giveVerdicts(columns: Column[]): boolean {
  const usual = { number: new Set<number>(), date: new Set<number>(), text: new Set<number>() };
  for (const { kind, customs } of columns) for (const custom of customs) usual[kind].add(custom);
  for (const column of columns) {
    const [custom, rival] = column.customs.size > 0 ? column.customs : usual[column.kind];
    if (column.units.size > 1) column.verdict = 'text';
    else if (column.notes.ambiguous && rival === undefined) column.verdict = custom;
    if (column.verdict !== undefined) column.notes = {};
  }
  return columns.some(({ verdict }) => verdict !== undefined);
}

export function notesOn({ units, notes }: Column): string[] {
  const named = [...units].join(' and ');
  if (units.size > 1) return [`is left as text: it mixes ${named}.`];
  return [...(named ? [`is in ${named}.`] : []), ...Object.values(notes)];
}
