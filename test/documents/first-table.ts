import { readTables } from '../../src/documents/read-document.ts';
import { rowsIn } from '../../src/documents/tables/batches.ts';

/** The first sheet of a file, with its rows unpacked. */
export async function firstTable(bytes: Uint8Array, name: string) {
  const [table] = await readTables(bytes, { name });
  return { ...table, rows: [...rowsIn(table.batches)] };
}
