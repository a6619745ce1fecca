import { posix } from 'node:path';
import type { ToolContext, ToolResult } from '../../agent/tool.ts';
import { type InTurn, takeTurns } from '../../core/take-turns.ts';
import { clip, count } from '../../core/words.ts';
import type { Cell } from '../../documents/document.ts';
import { checkSize } from '../../documents/kind.ts';
import { rowsIn } from '../../documents/tables/batches.ts';
import { tablesOf } from '../../workspace/tables.ts';
import type { Workspace, WorkspaceFile } from '../../workspace/workspace.ts';

const ROWS_SHOWN = 4;
const SHEETS_SHOWN = 8;

/** Attachments are looked at side by side, and each would hold its bytes while it waits for a parser. */
const turns = new WeakMap<Workspace, InTurn>();

/** What code needs to know of a spreadsheet that is too long to read. Sums over a few of its rows would be wrong. */
export async function describeTables(
  { path, size }: WorkspaceFile,
  { workspace, signal }: ToolContext,
): Promise<ToolResult> {
  const name = posix.basename(path);
  checkSize(size, { name });
  const inTurn = turns.get(workspace) ?? takeTurns();
  turns.set(workspace, inTurn);
  const tables = await inTurn(async () => tablesOf(workspace, path, await workspace.read(path), signal));
  const line = (cells: Cell[]): string => clip(JSON.stringify(cells), 600);
  const passages = tables.slice(0, SHEETS_SHOWN).map(({ name: sheet, title, header, rowCount, batches, notes }) => ({
    source: { kind: 'file', title: name } as const,
    heading: [sheet, title].filter(Boolean).join(': '),
    text: [
      `It has ${count(rowCount, 'row')} and ${count(header.length, 'column')}: ${line(header)}`,
      ...notes,
      'The first rows:',
      ...firstRows(batches).map(line),
    ].join('\n'),
  }));
  return { passages, text: `For anything more, use python_exec with read_table(${JSON.stringify(path)}).` };
}

function firstRows(batches: string[]): Cell[][] {
  const rows: Cell[][] = [];
  for (const row of rowsIn(batches)) if (rows.push(row) === ROWS_SHOWN) break;
  return rows;
}
