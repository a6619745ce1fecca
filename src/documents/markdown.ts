/** Lone spaces are not matched, which spares most text from being copied. */
export const squeeze = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ');

export const oneLine = (text: string): string => squeeze(text).trim();

export const heading = (level: number, text: string): string => `${'#'.repeat(level)} ${oneLine(text)}`;

export const pipeRow = (cells: string[]): string =>
  `| ${cells.map((cell) => oneLine(cell).replaceAll('|', '\\|')).join(' | ')} |`;

/** The first row is the header. */
export function pipeTable(rows: string[][]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const header = Array.from({ length: width }, (_, column) => rows[0]?.[column] ?? '');
  return [header, header.map(() => '---'), ...rows.slice(1)].map(pipeRow).join('\n');
}

export function fenced(code: string, language = ''): string {
  const longest = (code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${code.replace(/\r\n?/g, '\n').replace(/^\n+/, '').trimEnd()}\n${fence}`;
}

const LIST_ITEM = /^ *(?:-|\d+\.) /;

/** A blank line parts blocks, except the items of a list. */
export function joinBlocks(blocks: string[]): string {
  const gap = (index: number): string =>
    LIST_ITEM.test(blocks[index] ?? '') && LIST_ITEM.test(blocks[index - 1] ?? '') ? '\n' : '\n\n';
  return blocks.map((block, index) => (index ? gap(index) + block : block)).join('');
}
