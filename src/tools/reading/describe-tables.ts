import { posix } from 'node:path';
import type { ToolContext, ToolResult } from '../../agent/tool.ts';
import { clip, count } from '../../core/words.ts';
import type { Cell } from '../../documents/document.ts';
import { readTables } from '../../documents/read-document.ts';

const ROWS_SHOWN = 4;
const SHEETS_SHOWN = 8;

/** What code needs to know of a spreadsheet that is too long to read. Sums over a few of its rows would be wrong. */
export async function describeTables(path: string, { workspace, signal }: ToolContext): Promise<ToolResult> {
  const name = posix.basename(path);
  const tables = await readTables(await workspace.read(path), { name }, signal);
  const line = (cells: Cell[]): string => clip(JSON.stringify(cells), 600);
  const passages = tables.slice(0, SHEETS_SHOWN).map(({ name: sheet, title, header, rows, notes }) => ({
    source: { kind: 'file', title: name } as const,
    heading: [sheet, title].filter(Boolean).join(': '),
    text: [
      `It has ${count(rows.length, 'row')} and ${count(header.length, 'column')}: ${line(header)}`,
      ...notes,
      'The first rows:',
      ...rows.slice(0, ROWS_SHOWN).map(line),
    ].join('\n'),
  }));
  return { passages, text: `For anything more, use python_exec with read_table(${JSON.stringify(path)}).` };
}
