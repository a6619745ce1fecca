import { posix } from 'node:path';
import type { NamedFile } from '../core/request.ts';
import type { PackedTable } from '../documents/document.ts';
import { readTables } from '../documents/read-document.ts';
import type { Workspace } from './workspace.ts';

/** A workspace is opened for one turn, in which the first look, code and a chart tend to read the same spreadsheet. */
const latest = new WeakMap<Workspace, NamedFile & { tables: PackedTable[] }>();

/** Takes the bytes as well as the path, since code may have changed the file and not yet saved it. */
export async function tablesOf(
  workspace: Workspace,
  path: string,
  bytes: Uint8Array,
  signal: AbortSignal,
): Promise<PackedTable[]> {
  const name = posix.basename(path);
  const last = latest.get(workspace);
  if (last?.name === name && Buffer.compare(last.bytes, bytes) === 0) return last.tables;
  const tables = await readTables(bytes, { name }, signal);
  latest.set(workspace, { name, bytes, tables });
  return tables;
}
