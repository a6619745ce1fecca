import { posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Table } from '../documents/document.ts';
import { readTables } from '../documents/read-document.ts';
import type { Question } from './guest/messages.ts';
import type { Workspace } from './workspace.ts';

const CELLS_PER_LINE = 20_000;

/** Lines of JSON: all that is known of the sheets but their rows, then `[sheet, rows]`, a few thousand rows at a time. */
async function pack(tables: Table[]): Promise<Uint8Array> {
  const lines = [Buffer.from(JSON.stringify(tables.map(({ rows: _, ...about }) => about)))];
  for (const [sheet, { header, rows }] of tables.entries()) {
    const step = Math.ceil(CELLS_PER_LINE / header.length);
    for (let at = 0; at < rows.length; at += step) {
      lines.push(Buffer.from(`\n${JSON.stringify([sheet, rows.slice(at, at + step)])}`));
      await setImmediate();
    }
  }
  return Buffer.concat(lines);
}

export async function answerGuest(workspace: Workspace, question: Question, signal: AbortSignal): Promise<Uint8Array> {
  if (question.want === 'file') return workspace.read(question.path);
  return pack(await readTables(question.bytes, { name: posix.basename(question.path) }, signal));
}
