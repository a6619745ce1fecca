import type { Cell, Table } from '../document.ts';
import { oneLine } from '../markdown.ts';
import { Unreadable } from '../unreadable.ts';
import { MISSING, settleColumns } from './column.ts';
import { asLine, filled, hasFigures, layOut, type Sheet } from './sheet.ts';

const MAX_MILLION_CELLS = 20;
const TOTAL = /^(?:(?:grand |sub-?)?totals?|totale|totaal|sum|summe|gesamt|insgesamt|итого|合计|合計):?$/i;

const isTotal = (row: Cell[]): boolean => TOTAL.test(`${row.find((cell) => cell !== null)}`);

/** A row under the header with a short word or sign, such as "kg" or "$", over columns of figures and nothing else. */
function isUnits([first = [], second = []]: Cell[][]): boolean {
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

/** A sheet as clean data; nothing for an empty one. */
export function toTable(sheet: Sheet): Table | undefined {
  const { title, header: labels, rows: below, remarks } = layOut(sheet);
  const units = labels && isUnits(below) ? below[0] : undefined;
  const body = units ? below.slice(1) : below;
  if (filled(labels ?? []).length + body.length === 0) return undefined;
  const notes = remarks.map((remark) => `Under the table: ${remark}`);
  if (!labels) notes.push('The first row holds figures, so it is taken as data and the columns are numbered.');
  else if (hasFigures(labels))
    notes.push('The header holds figures. If the file has no header, they are its first row of data.');

  // Left among the rows, a closing total would double every sum. Elsewhere, "Total" may be a category like any other.
  const totals = body.filter(isTotal);
  const [total] = totals;
  const closes = total && totals.length === 1 && total === body.at(-1) && body.length > 2;
  if (closes) notes.push(`The closing total is left out of the rows: ${asLine(total)}`);
  else if (total)
    notes.push(
      `Data row ${body.indexOf(total) + 1} looks like a total ("${asLine(total)}"). Leave such rows out of sums.`,
    );
  const rows = closes ? body.slice(0, -1) : body;

  const named = labels?.length ?? 0;
  const overflow = labels ? rows.findIndex((row) => row.slice(named).some((cell) => cell !== null)) : -1;
  if (overflow >= 0)
    notes.push(
      `Data row ${overflow + 1} has more cells than the header. An unquoted delimiter may have shifted its figures.`,
    );

  const width = rows.reduce((widest, row) => Math.max(widest, row.length), named);
  if (width * rows.length > MAX_MILLION_CELLS * 1e6)
    throw new Unreadable(`it has a table of over ${MAX_MILLION_CELLS} million cells. Send the part that matters.`);
  const header = nameColumns(labels ?? [], width);
  const columns = settleColumns(header.map((_, column) => rows.map((row) => row[column] ?? null)));
  return {
    name: sheet.name,
    ...(title.length > 0 && { title: title.join('\n') }),
    header,
    rows: rows.map((_, row) => columns.map(({ cells }) => cells[row] ?? null)),
    notes: [
      ...header.flatMap((name, index) => (units?.[index] ? `Column "${name}" is in ${units[index]}.` : [])),
      ...columns.flatMap((column, index) => column.notes.map((note) => `Column "${header[index]}" ${note}`)),
      ...notes,
    ],
  };
}
