import { access, constants, readdir, readFile, stat } from 'node:fs/promises';
import { basename, join, relative, resolve } from 'node:path';
import { FootnoteError } from '../core/errors.ts';
import type { StoredFile } from '../documents/request-reader.ts';

const MAX_FILES = 1000;
const MAX_MEGABYTES = 200;

interface Found {
  path: string;
  name: string;
  size: number;
  changedAt: number;
}

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path',
  ENOTDIR: 'there is no such file or folder. Check the path',
  EACCES: 'permission is denied. Check who may read it',
};

/** The files that `--context` names. A folder gives all that is in it, but for hidden files and `node_modules`. */
export async function readContext(paths: string[]): Promise<StoredFile[]> {
  const found = await findAll(paths).catch(explain);
  return found.map(({ path, name, size }) => {
    // Two files of one name would be taken for one source.
    const isShared = found.some((other) => other.name === name && other.path !== path);
    return { name: isShared ? relative('.', path) : name, size, load: () => readFile(path).catch(explain) };
  });
}

function explain(error: NodeJS.ErrnoException): never {
  const { code, path = '' } = error;
  if (!code) throw error;
  throw new FootnoteError(`I can't read ${path}: ${CAUSES[code] ?? `the system says ${code}`}.`);
}

async function findAll(paths: string[]): Promise<Found[]> {
  const found = new Map<string, Found>();
  let bytes = 0;
  for (const given of paths) {
    let isEmpty = true;
    for await (const file of walk(given)) {
      isEmpty = false;
      await access(file.path, constants.R_OK);
      found.set(resolve(file.path), file);
      bytes += file.size;
      if (found.size > MAX_FILES || bytes > MAX_MEGABYTES * 2 ** 20) {
        throw new FootnoteError(
          `${given} takes --context past its limit of ${MAX_FILES} files or ${MAX_MEGABYTES} MB. Name less.`,
        );
      }
    }
    if (isEmpty) throw new FootnoteError(`The folder ${given} has no files in it. Name another.`);
  }
  return [...found.values()];
}

/** The files at a path, each named by its way down from there. */
export async function* walk(path: string, name?: string): AsyncGenerator<Found> {
  const stats = await stat(path);
  if (!stats.isDirectory())
    return yield { path, name: name ?? basename(path), size: stats.size, changedAt: stats.mtimeMs };
  for (const entry of await readdir(path, { withFileTypes: true })) {
    // Links are not followed: they may lead out of the folder, or round in a circle.
    if (/^\.|^node_modules$/.test(entry.name) || !(entry.isFile() || entry.isDirectory())) continue;
    yield* walk(join(path, entry.name), name ? `${name}/${entry.name}` : entry.name);
  }
}
