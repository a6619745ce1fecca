import type { Table } from '../documents/document.ts';
import type { Question } from './guest/messages.ts';
import { tablesOf } from './tables.ts';
import type { Workspace } from './workspace.ts';

/** Lines of JSON: all that is known of the sheets but their rows, then `[sheet, rows]`, a few thousand rows at a time. */
function asLines(tables: Table[]): Uint8Array {
  const about = JSON.stringify(tables.map(({ batches: _, ...table }) => table));
  const rows = tables.flatMap(({ batches }, sheet) => batches.map((batch) => `\n[${sheet},${batch}]`));
  return Buffer.concat([about, ...rows].map((line) => Buffer.from(line)));
}

export async function answerGuest(workspace: Workspace, question: Question, signal: AbortSignal): Promise<Uint8Array> {
  if (question.want === 'file') return workspace.read(question.path);
  return asLines(await tablesOf(workspace, question.path, question.bytes, signal));
}
