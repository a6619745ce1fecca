import type { Adapter } from '../chat/adapter.ts';
import { FootnoteError } from '../core/errors.ts';
import type { Attachment } from '../core/request.ts';
import type { RunContext } from '../core/run-context.ts';
import { checkFileSize, checkTotals, megabytes } from '../workspace/limits.ts';
import { uploadPath } from '../workspace/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';

interface Sized {
  path: string;
  size: number;
}

/** Puts attachments in the workspace. One that cannot be had is named, and the rest go on. */
export async function takeFiles(
  files: Attachment[],
  workspace: Workspace,
  adapter: Adapter,
  { signal, emit }: RunContext,
): Promise<{ ids: string[]; paths: string[]; notes: string[] }> {
  const taken: { id: string; path: string }[] = [];
  const notes: string[] = [];
  // The files that fit may take a while, so those that will not are named first.
  const foreseen = files.length > 1 ? misfits(files, await workspace.list()) : new Map<string, string>();
  for (const [id, label] of foreseen) emit({ type: 'progress', id, state: 'failed', label });

  for (const file of files) {
    const { id, name } = file;
    try {
      // A download that failed has left its room to the files after it.
      checkRoom(file, await workspace.list());
      taken.push({ id, path: await workspace.upload({ name, bytes: await adapter.download(file, signal) }) });
      if (foreseen.has(id)) emit({ type: 'progress', id, state: 'done', label: `Found room for ${name}` });
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof FootnoteError)) throw error;
      notes.push(error.message);
    }
  }
  return { ids: taken.map(({ id }) => id), paths: [...new Set(taken.map(({ path }) => path))], notes };
}

/** The cause for each file that will not fit, by its id. */
function misfits(files: Attachment[], kept: Sized[]): Map<string, string> {
  const causes = new Map<string, string>();
  let planned = kept;
  for (const file of files) {
    try {
      planned = checkRoom(file, planned);
    } catch (error) {
      if (!(error instanceof FootnoteError)) throw error;
      causes.set(file.id, error.message);
    }
  }
  return causes;
}

/** Goes by the size that the platform states. Returns the workspace's files as they would then be. */
function checkRoom({ name, size }: Attachment, kept: Sized[]): Sized[] {
  checkFileSize({ path: name, size });
  const path = uploadPath(name, 1);
  // A file that is sent again needs no more room.
  if (kept.some((file) => file.path === path && file.size === size)) return kept;
  const after = [...kept, { path, size }];
  checkTotals(after, `I left out ${name} (${megabytes(size)}). `);
  return after;
}
