import { oneLine } from '../markdown.ts';
import { mostCommon } from '../most-common.ts';

/** A piece of text, placed in points from the page's lower left corner. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  font: string;
  rightToLeft: boolean;
}

export type Span = Pick<Piece, 'text' | 'left' | 'right'>;

export interface Line extends Span, Pick<Piece, 'y' | 'size'> {
  /** Set when the whole line is in one font. */
  font?: string;
  /** The text, cut at gaps too wide to be spaces. */
  cells: Span[];
}

export const BULLET = /^[•◦▪■●○‣\uf0b7\uf0a7]\s*/;

const MARKER = /^(?:[^\p{L}\p{N}]|\d[\d.]*[.)])$/u;

function toLine(pieces: Piece[]): Line {
  const lengths = pieces.map(({ text }) => text.length);
  const usual = (value: (piece: Piece) => number): number => mostCommon(pieces.map(value), lengths);
  const size = usual((piece) => piece.size);
  const y = usual((piece) => piece.y);
  if (usual((piece) => +piece.rightToLeft)) pieces.sort((a, b) => b.left - a.left);

  const cells: Span[] = [];
  pieces.forEach(({ text, left, right, ...piece }, index) => {
    const [before, cell] = [pieces[index - 1], cells.at(-1)];
    const gap = before ? Math.max(left - before.right, before.left - right) / size : 0;
    if (!cell || gap > 1.2) {
      cells.push({ text, left, right });
      return;
    }
    // Without a mark, a raised footnote number or exponent would join the figure before it.
    const raised = piece.y - y > size * 0.2 && /^[-−]?\d/.test(text);
    cell.text += (gap > 0.15 ? ' ' : raised ? '^' : '') + text;
    cell.left = Math.min(cell.left, left);
    cell.right = Math.max(cell.right, right);
  });
  const whole = {
    text: oneLine(cells.map(({ text }) => text).join(' ')),
    left: cells.reduce((least, { left }) => Math.min(least, left), Infinity),
    right: cells.reduce((most, { right }) => Math.max(most, right), 0),
  };
  const isListItem = cells.length === 2 && MARKER.test(cells[0]?.text ?? '');
  const font = pieces.every((piece) => piece.font === pieces[0]?.font) ? pieces[0]?.font : undefined;
  // A long book has a million lines. Made by spreading, or with room to grow, each would take twice the memory.
  return {
    text: whole.text,
    left: whole.left,
    right: whole.right,
    cells: isListItem || cells.length === 1 ? [whole] : cells,
    font,
    y,
    size,
  };
}

/** Pieces stay in the order in which they were drawn, which keeps a page's columns apart. */
export function toLines(pieces: Piece[]): Line[] {
  const lines: Piece[][] = [];
  for (const piece of pieces) {
    const line = lines.at(-1);
    const start = line?.[0];
    if (start && Math.abs(piece.y - start.y) < Math.max(piece.size, start.size) * 0.6) line.push(piece);
    else lines.push([piece]);
  }
  return lines.map(toLine);
}

/** Takes out page numbers, and the lines that recur at the top or bottom of many pages. */
export function dropRunningLines(pages: Line[][]): Line[][] {
  const edges = pages.map((lines) => {
    const downwards = lines.toSorted((a, b) => b.y - a.y);
    // A running line stands off from the text, which a table's first or last row does not.
    const standsOff = ([line, neighbour]: Line[]): Line[] =>
      line && neighbour && Math.abs(line.y - neighbour.y) > line.size * 2 ? [line] : [];
    return [...standsOff(downwards), ...standsOff(downwards.toReversed())];
  });
  // Only a number at either end may vary: lines that differ in other figures are content.
  const pattern = ({ text, y, size }: Line): string =>
    `${Math.round(y)} ${size} ${text.replace(/^\d+\b|\b\d+(?: ?(?:of|\/) ?\d+)?(?: -)?$/g, '')}`;
  const counts = new Map<string, number>();
  for (const line of edges.flat()) counts.set(pattern(line), (counts.get(pattern(line)) ?? 0) + 1);
  const bodySize = mostCommon(pages.flat().map((line) => line.size));
  const running = new Set(
    edges
      .flat()
      .filter(
        (line) =>
          line.size <= bodySize * 1.1 && (counts.get(pattern(line)) ?? 0) >= Math.min(3, Math.max(2, pages.length)),
      ),
  );
  return pages.map((lines) => lines.filter((line) => !running.has(line)));
}
