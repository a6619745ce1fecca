import type { Cell } from '../document.ts';
import { heading, oneLine, pipeRow, pipeTable } from '../markdown.ts';
import { mostCommon } from '../most-common.ts';
import { HEAD_ROWS, type Sheet } from './collect-sheet.ts';
import { readNumber } from './notations.ts';

export interface Layout {
  /** The lines above the header. */
  title: string[];
  header?: Cell[];
  rows(): Generator<Cell[]>;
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

/** Where the table starts: at its first row of full width, or at the labels just above if that row holds figures. */
function findTop(rows: Cell[][]): number {
  const width = mostCommon(rows.map(extent).filter((cells) => cells > 1));
  const top = rows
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
export function layOut(sheet: Sheet): Layout {
  const head = [...sheet.rows(0, HEAD_ROWS)];
  const top = findTop(head);
  const first = head[top] ?? [];

  // Labels such as sizes or weeks can be whole numbers too, but then the first label is a word, or the corner is empty.
  const allFigures = filled(first).every((cell) => hasFigures([cell]));
  const isData = top === 0 && first[0] !== null && (allFigures || first.some((cell) => FRACTION.test(`${cell}`)));
  const header = isData ? undefined : first;
  const repeatsHeader = (row: Cell[]): boolean =>
    !!header && row.every((cell, column) => cell === (header[column] ?? null)) && extent(row) === extent(first);
  return {
    title: head.slice(0, top).map(asLine),
    header,
    *rows() {
      for (const row of sheet.rows(header ? top + 1 : top, sheet.remarksFrom)) if (!repeatsHeader(row)) yield row;
    },
    remarks: Array.from(sheet.rows(sheet.remarksFrom), asLine),
  };
}

/** Cells stay as they were written, so that a quote can be found in the file. */
export function sheetsToText(sheets: Sheet[]): string {
  const blocks = sheets.flatMap((sheet) => {
    if (sheet.filledIn.length === 0) return [];
    const { title, header = [], rows, remarks } = layOut(sheet);
    const table = tableText(header, rows());
    return [...(sheets.length > 1 ? [heading(2, sheet.name)] : []), ...title, table, ...remarks];
  });
  return blocks.join('\n\n');
}

function tableText(header: Cell[], rows: Iterable<Cell[]>): string {
  const written = (cell: Cell = null): string => `${cell ?? ''}`;
  const pieces: string[] = [];
  const lines: string[] = [];
  let width = header.length;
  for (const row of rows) {
    width = Math.max(width, row.length);
    // A string for each line would take several times the memory of its text.
    if (lines.push(`\n${pipeRow(row.map(written))}`) === 1000) pieces.push(lines.splice(0).join(''));
  }
  const head = pipeTable([Array.from({ length: width }, (_, column) => written(header[column]))]);
  return [head, ...pieces, ...lines].join('');
}
