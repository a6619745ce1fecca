import { type Element, find, textOf } from '../tree.ts';

const MAX_SPAN = 50;
const LONGEST_DATA_CELL = 600;

const span = (value: string | undefined): number => Math.min(Math.max(Math.trunc(Number(value)) || 1, 1), MAX_SPAN);

/** Old pages and forums use tables to lay out prose, which reads better as paragraphs. */
export function holdsData(table: Element): boolean {
  if (table.attributes.role === 'presentation' || find(table, 'table', 'pre').length > 0) return false;
  const rows = find(table, 'tr').map((row) => find(row, 'td', 'th'));
  if (rows.length < 2 || rows.every((cells) => cells.length < 2)) return false;
  const area = ({ attributes }: Element): number => span(attributes.colspan) * span(attributes.rowspan);
  // Spans multiply a cell, and must not turn a small page into a huge grid.
  if (rows.flat().reduce((extra, cell) => extra + area(cell) - 5, 0) > 100) return false;
  return (
    !!rows[0]?.every((cell) => cell.tag === 'th') ||
    rows.flat().every((cell) => textOf(cell).replace(/\s+/g, ' ').length < LONGEST_DATA_CELL)
  );
}

/** A cell that spans rows is repeated in each, so that a row can be quoted alone. Stacked header rows become one. */
export function tableRows(table: Element, read: (cell: Element) => string): string[][] {
  const rows = find(table, 'tr').map((row) => find(row, 'td', 'th'));
  const firstOfData = rows.findIndex((cells) => cells.some((cell) => cell.tag === 'td'));
  const grid: string[][] = rows.map(() => []);
  rows.forEach((cells, top) => {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const text = read(cell);
      const width = span(cell.attributes.colspan);
      for (const row of grid.slice(top, top + span(cell.attributes.rowspan))) {
        for (let offset = 0; offset < width; offset++) row[left + offset] = offset && top >= firstOfData ? '' : text;
      }
    }
  });
  const headers = grid.splice(0, Math.max(firstOfData, 1));
  const width = headers.reduce((widest, row) => Math.max(widest, row.length), 0);
  const header = Array.from({ length: width }, (_, column) =>
    [...new Set(headers.map((row) => row[column]))].join(' '),
  );
  return [header, ...grid.filter((row) => row.some(Boolean)).map((row) => Array.from(row, (cell) => cell ?? ''))];
}
