import { FootnoteError } from '../core/errors.ts';
import type { RunContext } from '../core/run-context.ts';
import { count } from '../core/words.ts';
import { createRequestReader, type StoredFile } from '../documents/request-reader.ts';
import type { Material } from '../research/brief.ts';

/** A file that cannot be read is named, and the run goes on with the rest. */
export async function readFiles(
  files: StoredFile[],
  run: RunContext,
): Promise<{ material: Material[]; notes: string[] }> {
  const material: Material[] = [];
  const notes: string[] = [];
  if (files.length === 0) return { material, notes };

  run.emit({ type: 'progress', id: 'files', state: 'running', label: `Reading ${count(files.length, 'file')}` });
  const read = createRequestReader();
  for (const file of files) {
    try {
      const { text, published } = await read(file, run.signal);
      material.push({ source: { kind: 'file', title: file.name, published }, text });
    } catch (error) {
      run.signal.throwIfAborted();
      if (!(error instanceof FootnoteError)) throw error;
      notes.push(error.message);
    }
  }
  const label = `Read ${notes.length > 0 ? `${material.length} of ` : ''}${count(files.length, 'file')}`;
  run.emit({ type: 'progress', id: 'files', state: material.length > 0 ? 'done' : 'failed', label });
  return { material, notes };
}
