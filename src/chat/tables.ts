import type { Nodes, Table } from 'mdast';
import { fenced } from '../reports/markdown-text.ts';

/** What a code block shows on a laptop before its lines wrap. */
const WIDEST = 64;

/** A table for a platform that has none: an aligned block when that will line up, and otherwise a list. */
export function tableAsText(table: Table, markdown: string): string {
  const plain = table.children.map((row) => row.children.map(textOf));
  const columns = Math.max(...plain.map((row) => row.length));
  const widths = Array.from({ length: columns }, (_, at) => Math.max(...plain.map((row) => row[at]?.length ?? 0)));
  const line = (cells: string[]): string =>
    cells
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd();
  const rule = widths.map((width) => '-'.repeat(width));

  const isMonospaced = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic} -~\u00a0-\u00ff\u2010-\u20bf−]*$/u.test(
    plain.flat().join(''),
  );
  const hasLinks = table.children.some((row) =>
    row.children.some((cell) => cell.children.some(({ type }) => type === 'link')),
  );
  if (plain.length === 1 || (isMonospaced && !hasLinks && line(rule).length <= WIDEST)) {
    return fenced(plain.toSpliced(1, 0, rule).map(line).join('\n'));
  }

  const source = ({ children }: Table['children'][0]['children'][0]): string =>
    children.map(({ position }) => markdown.slice(position?.start.offset, position?.end.offset)).join('');
  const [header = [], ...rows] = table.children.map((row) => row.children.map(source));
  const entry = (cell: string, at: number): string[] => (cell ? [header[at] ? `${header[at]}: ${cell}` : cell] : []);
  return rows.map((row) => `- ${row.flatMap(entry).join(' · ')}`).join('\n');
}

function textOf(node: Nodes): string {
  if ('value' in node) return node.value;
  return 'children' in node ? node.children.map(textOf).join('') : '';
}
