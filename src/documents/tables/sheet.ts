import type { Cell } from '../document.ts';
import { heading, oneLine, pipeTable } from '../markdown.ts';
import { mostCommon } from '../most-common.ts';
import { readNumber } from './notations.ts';

export interface Sheet {
  name: string;
  cells: Cell[][];
}

export interface Layout {
  /** The lines above the header. */
  title: string[];
  header?: Cell[];
  rows: Cell[][];
  /** Remarks that stand apart, under the table. */
  remarks: string[];
}

const HEADER_WITHIN_ROWS = 30;
const FRACTION = /^-?(?!(?:19|20)\d\d\b)\d+[.,]\d+$/;

export const filled = (row: Cell[]): Cell[] => row.filter((cell) => cell !== null);
export const asLine = (row: Cell[]): string => oneLine(filled(row).join(' '));
const extent = (row: Cell[]): number => row.findLastIndex((cell) => cell !== null) + 1;

/** Years do not count, as they often head columns. */
export const hasFigures = (row: Cell[]): boolean =>
  filled(row).some((cell) => !/^(?:19|20)\d\d$/.test(`${cell}`) && readNumber(`${cell}`) !== undefined);

/** Trims each cell, and drops the columns that are empty throughout. */
function tidy(cells: Cell[][]): Cell[][] {
  const used: boolean[] = [];
  const rows = cells.map((row) =>
    row.map((raw, column) => {
      const cell = typeof raw === 'string' ? raw.trim() || null : raw;
      if (cell !== null) used[column] = true;
      return cell;
    }),
  );
  return rows.map((row) => (row.every((_, column) => used[column]) ? row : row.filter((_, column) => used[column])));
}

/** Where the table starts: at its first row of full width, or at the labels just above if that row holds figures. */
function findTop(rows: Cell[][]): number {
  const sample = rows.slice(0, 200);
  const width = mostCommon(sample.map(extent).filter((cells) => cells > 1));
  const top = sample
    .slice(0, HEADER_WITHIN_ROWS)
    .findIndex((row) => extent(row) >= width && filled(row).length >= Math.min(2, width));
  const [above, first, second] = [rows[top - 1] ?? [], rows[top] ?? [], rows[top + 1] ?? []];
  if (hasFigures(first) && filled(above).length > 1 && !hasFigures(above)) return top - 1;
  // "Region: North" over a table of two columns, or labels that span the real header.
  const outranked =
    !hasFigures(second) &&
    hasFigures(rows[top + 2] ?? []) &&
    (filled(second).length > filled(first).length || `${first[0]}`.endsWith(':'));
  return outranked ? top + 1 : Math.max(top, 0);
}

/** Finds the table in a sheet as people lay it out. */
export function layOut({ cells }: Sheet): Layout {
  const all = tidy(cells);
  const rows = all.filter((row) => extent(row) > 0);
  const top = findTop(rows);
  const first = rows[top] ?? [];

  const lastWide = all.findLastIndex((row) => filled(row).length > 1);
  const gap = all.findIndex((row, index) => lastWide >= 0 && index > lastWide && extent(row) === 0);
  const remarks = gap < 0 ? [] : all.slice(gap).map(asLine).filter(Boolean);

  // Labels such as sizes or weeks can be whole numbers too, but then the first label is a word, or the corner is empty.
  const allFigures = filled(first).every((cell) => hasFigures([cell]));
  const isData = top === 0 && first[0] !== null && (allFigures || first.some((cell) => FRACTION.test(`${cell}`)));
  const header = isData ? undefined : first;
  const repeatsHeader = (row: Cell[]): boolean =>
    !!header && row.every((cell, column) => cell === (header[column] ?? null));
  return {
    title: rows.slice(0, top).map(asLine),
    header,
    rows: rows
      .slice(header ? top + 1 : top, rows.length - remarks.length)
      .filter((row) => !(repeatsHeader(row) && extent(row) === extent(first))),
    remarks,
  };
}

/** Cells stay as they were written, so that a quote can be found in the file. */
export function sheetsToText(sheets: Sheet[]): string {
  const blocks = sheets.flatMap((sheet) => {
    const { title, header = [], rows, remarks } = layOut(sheet);
    if (header.length + rows.length === 0) return [];
    const table = pipeTable([header, ...rows].map((row) => row.map((cell) => `${cell ?? ''}`)));
    return [...(sheets.length > 1 ? [heading(2, sheet.name)] : []), ...title, table, ...remarks];
  });
  return blocks.join('\n\n');
}
