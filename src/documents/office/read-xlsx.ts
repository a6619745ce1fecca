import readWorkbook from 'read-excel-file/node';
import type { Cell } from '../document.ts';
import { collectSheet, type Sheet } from '../tables/collect-sheet.ts';
import { type Parts, repack } from './parts.ts';

function toCell(value: unknown): Cell {
  // Excel shows 15 digits, and stores 0.1 + 0.2 with noise after them.
  if (typeof value === 'number') return Number.isInteger(value) ? value : Number(value.toPrecision(15));
  if (value instanceof Date) {
    const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString().slice(0, 19);
    // A time with no date is stored as a moment on the day before Excel's calendar starts.
    return moment.startsWith('1899') ? moment.slice(11) : moment.replace('T00:00:00', '').replace('T', ' ');
  }
  return typeof value === 'boolean' || typeof value === 'string' ? value : null;
}

const ERROR_CELL = /(<c [^<>]*\bt=)"e"/g;
const UNCALCULATED_CELL = /<c (r="\w+")[^<>]*><f\b[^<>]*>([^<]*)<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g;

/** The library reads an error, or a formula that was never calculated, as empty, and a sum would miss it unnoticed. */
const showUnknownValues = (sheet: string): string =>
  sheet
    .replace(ERROR_CELL, '$1"str"')
    .replace(UNCALCULATED_CELL, (cell, place, formula) =>
      cell.includes(' t="str"') ? cell : `<c ${place} t="str"><v>=${formula}</v></c>`,
    );

export async function readXlsx(parts: Parts): Promise<Sheet[]> {
  const sheets = await readWorkbook(repack(parts, /^xl\/worksheets\//, showUnknownValues));
  return sheets.map(({ sheet, data }) => {
    const collected = collectSheet(sheet, { isGrid: true });
    for (const row of data) collected.add(row.map(toCell));
    return collected.finish();
  });
}
