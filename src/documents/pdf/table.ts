import type { Line, Span } from './lines.ts';

/** Negative when the two overlap. */
const distance = (a: Span, b: Span): number => Math.max(a.left, b.left) - Math.min(a.right, b.right);

/** An empty cell leaves no trace in a PDF, so the cells of a shorter row go under the nearest cells of the fullest. */
function align({ cells }: Line, columns: Span[]): string[] | undefined {
  if (cells.length === columns.length) return cells.map(({ text }) => text);
  const row = columns.map(() => '');
  for (const cell of cells) {
    const distances = columns.map((column) => distance(cell, column));
    const nearest = distances.indexOf(Math.min(...distances));
    if (row[nearest]) return undefined;
    row[nearest] = cell.text;
  }
  return row;
}

/** Whether two neighbouring lines are rows of one table. */
export function shareColumns(a: Line | undefined, b: Line | undefined): boolean {
  if (!a || !b || a.cells.length < 2 || b.cells.length < 2) return false;
  return !!(a.cells.length < b.cells.length ? align(a, b.cells) : align(b, a.cells));
}

export function toRows(lines: Line[]): string[][] {
  const fullest = lines.reduce((most, line) => (line.cells.length >= most.cells.length ? line : most));
  return lines.map((line) => align(line, fullest.cells) ?? line.cells.map(({ text }) => text));
}
