import type { Cell, Table } from '../document.ts';
import { oneLine } from '../markdown.ts';
import { createBatcher } from './batches.ts';
import { checkCellCount, type Sheet } from './collect-sheet.ts';
import {
  type Column,
  columnOf,
  giveVerdicts,
  MISSING,
  notesOn,
  settleCell,
  startSurvey,
  surveyCell,
} from './column.ts';
import { asLine, filled, hasFigures, layOut } from './sheet.ts';

const TOTAL = /^(?:(?:grand |sub-?)?totals?|totale|totaal|sum|summe|gesamt|insgesamt|итого|合计|合計):?$/i;

const isTotal = (row: Cell[]): boolean => TOTAL.test(`${row.find((cell) => cell !== null)}`);

/** A row under the header with a short word or sign, such as "kg" or "$", over columns of figures and nothing else. */
function isUnits(first: Cell[], second: Cell[]): boolean {
  const isUnit = (cell: Cell): boolean => /^[^\d#]{1,12}$/.test(`${cell}`) && !MISSING.test(`${cell}`);
  return (
    first[0] === null &&
    first.every((cell, column) => cell === null || (isUnit(cell) && hasFigures([second[column] ?? null])))
  );
}

function nameColumns(labels: Cell[], width: number): string[] {
  const names = new Set<string>();
  for (let column = 0; column < width; column++) {
    let name = oneLine(`${labels[column] ?? `Column ${column + 1}`}`);
    while (names.has(name)) name = `${name} (column ${column + 1})`;
    names.add(name);
  }
  return [...names];
}

interface Body {
  rowCount: number;
  columns: Column[];
  notes: string[];
}

/** Learns how many rows are data, and what kind each column is. */
function survey(rows: Iterable<Cell[]>, { filledIn }: Sheet, labels: Cell[] | undefined): Body {
  const surveys = filledIn.map(startSurvey);
  const named = labels?.length ?? 0;
  let [count, width, totals] = [0, named, 0];
  let total: { row: Cell[]; number: number } | undefined;
  let overflow: number | undefined;
  function take(row: Cell[], number: number): void {
    width = Math.max(width, row.length);
    if (labels && row.length > named && filled(row.slice(named)).length > 0)
      overflow = Math.min(overflow ?? number, number);
    row.forEach((cell, column) => void (surveys[column] && surveyCell(surveys[column], cell)));
  }
  for (const row of rows) {
    count++;
    if (isTotal(row) && ++totals === 1) total = { row, number: count };
    else take(row, count);
  }

  const notes: string[] = [];
  // Left among the rows, a closing total would double every sum. Elsewhere, "Total" may be a category like any other.
  if (total?.number === count && count > 2) {
    count--;
    notes.push(`The closing total is left out of the rows: ${asLine(total.row)}`);
  } else if (total) {
    take(total.row, total.number);
    notes.push(`Data row ${total.number} looks like a total ("${asLine(total.row)}"). Leave such rows out of sums.`);
  }
  if (overflow)
    notes.push(
      `Data row ${overflow} has more cells than the header. An unquoted delimiter may have shifted its figures.`,
    );
  checkCellCount(width * count);
  return { rowCount: count, columns: surveys.slice(0, width).map(columnOf), notes };
}

function settle(rows: Iterable<Cell[]>, columns: Column[]): string[] {
  const batcher = createBatcher();
  let index = 0;
  for (const row of rows) {
    batcher.add(columns.map((column, at) => settleCell(column, row[at] ?? null, index)));
    index++;
  }
  return batcher.finish();
}

function* slice(rows: Iterable<Cell[]>, from: number, length: number): Generator<Cell[]> {
  let index = -from;
  for (const row of rows) {
    if (index >= length) return;
    if (index++ >= 0) yield row;
  }
}

/** A sheet as clean data; nothing for an empty one. It goes over the rows two or three times, so as never to hold them all. */
export function toTable(sheet: Sheet): Table | undefined {
  const { title, header: labels, rows: below, remarks } = layOut(sheet);
  const [first = [], second = []] = below();
  const units = labels && isUnits(first, second) ? first : undefined;
  const rows = (length = Infinity): Iterable<Cell[]> => slice(below(), units ? 1 : 0, length);

  const { rowCount, columns, notes } = survey(rows(), sheet, labels);
  if (filled(labels ?? []).length + rowCount === 0) return undefined;

  let batches = settle(rows(rowCount), columns);
  if (giveVerdicts(columns)) batches = settle(rows(rowCount), columns);

  const header = nameColumns(labels ?? [], columns.length);
  return {
    name: sheet.name,
    ...(title.length > 0 && { title: title.join('\n') }),
    header,
    rowCount,
    batches,
    notes: [
      ...header.flatMap((name, at) => (units?.[at] ? `Column "${name}" is in ${units[at]}.` : [])),
      ...columns.flatMap((column, at) => notesOn(column).map((note) => `Column "${header[at]}" ${note}`)),
      ...remarks.map((remark) => `Under the table: ${remark}`),
      ...headerNotes(labels),
      ...notes,
    ],
  };
}

function headerNotes(labels: Cell[] | undefined): string[] {
  if (!labels) return ['The first row holds figures, so it is taken as data and the columns are numbered.'];
  return hasFigures(labels)
    ? ['The header holds figures. If the file has no header, they are its first row of data.']
    : [];
}
