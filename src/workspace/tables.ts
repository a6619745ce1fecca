import { posix } from 'node:path';
import { FootnoteError } from '../core/errors.ts';
import type { NamedFile } from '../core/request.ts';
import type { Table } from '../documents/document.ts';
import { readTables } from '../documents/read-document.ts';
import type { Workspace } from './workspace.ts';

/**
 * A workspace is opened for one turn, in which the first look, code and a chart tend to read the same spreadsheet.
 * A refusal is kept too, since it may have taken a minute.
 */
const latest = new WeakMap<Workspace, NamedFile & { outcome: Table[] | FootnoteError }>();

/** Takes the bytes as well as the path, since code may have changed the file and not yet saved it. */
export async function tablesOf(
  workspace: Workspace,
  path: string,
  bytes: Uint8Array,
  signal: AbortSignal,
): Promise<Table[]> {
  const name = posix.basename(path);
  const outcome =
    takeKept(workspace, { name, bytes }) ??
    (await readTables(bytes, { name }, signal).catch((error) => {
      if (signal.aborted || !(error instanceof FootnoteError)) throw error;
      return error;
    }));
  latest.set(workspace, { name, bytes, outcome });
  if (outcome instanceof FootnoteError) throw outcome;
  return outcome;
}

/** Another file's tables are let go, to leave their memory to this one. */
function takeKept(workspace: Workspace, { name, bytes }: NamedFile): Table[] | FootnoteError | undefined {
  const last = latest.get(workspace);
  latest.delete(workspace);
  return last?.name === name && Buffer.compare(last.bytes, bytes) === 0 ? last.outcome : undefined;
}
