import { randomUUID } from 'node:crypto';
import { DAY, HOUR } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import type { NamedFile } from '../core/request.ts';
import { withLease } from '../store/leases.ts';
import type { Store } from '../store/store.ts';
import { type Blob, fingerprint, openBlobs } from './blobs.ts';
import { checkFileSize, checkTotals, KEPT_FOR } from './limits.ts';
import { findFile, foldersOf, normalisePath, uploadPath } from './paths.ts';

export interface WorkspaceFile {
  path: string;
  size: number;
  /** A fingerprint of the content. */
  version: string;
}

/** One conversation's files. A path that is refused, or that names no file, throws a `FootnoteError`. */
export interface Workspace {
  /** In order of path. */
  list(): Promise<WorkspaceFile[]>;
  read(path: string): Promise<Uint8Array>;
  /** Returns the path as it is kept. */
  write(path: string, bytes: Uint8Array): Promise<string>;
  /** Puts an attachment in `uploads/`, beside any other file of that name, and returns its path. */
  upload(file: NamedFile): Promise<string>;
  remove(path: string): Promise<void>;
  /** Makes all of the changes or none of them, and returns the paths whose content is now different. */
  apply(changes: Change[]): Promise<string[]>;
  clear(): Promise<void>;
}

/** Without bytes, the file is removed. */
export interface Change {
  path: string;
  bytes?: Uint8Array;
}

interface Entry extends WorkspaceFile, Blob {
  /** When its chunks lapse. */
  expires: number;
}

interface Index {
  files: Entry[];
  /** Blobs that no file uses. Keys are never scanned, so this is how the next writer finds what a crash left. */
  loose: Blob[];
}

/** Keyv renews a value only by writing it again. Chunks outlast the index, so that this is needed once a day at most. */
const CHUNKS_KEPT_FOR = KEPT_FOR + DAY;

function checkFit(files: WorkspaceFile[]): void {
  checkTotals(files);
  const folders = new Set(files.flatMap(({ path }) => foldersOf(path)));
  const clash = files.find(({ path }) => folders.has(path));
  if (clash) throw new FootnoteError(`${clash.path} cannot be both a file and a folder. Choose another name.`);
}

export function openWorkspace(store: Store, conversationId: string): Workspace {
  const indexes = store.table<Index>('workspaces');
  const blobs = openBlobs(store);
  const load = async (): Promise<Index> => (await indexes.get(conversationId)) ?? { files: [], loose: [] };
  const save = (index: Index): Promise<void> => indexes.set(conversationId, index, KEPT_FOR);
  const exclusively = <T>(work: (index: Index) => Promise<T>): Promise<T> =>
    withLease(store.leases, `workspaces:${conversationId}`, async () => work(await load()));

  /** New content goes under new keys, and one write of the index switches to it, so a crash leaves the old content. */
  async function commit({ files: before, loose }: Index, changes: Change[]): Promise<string[]> {
    const expires = Date.now() + CHUNKS_KEPT_FOR;
    const after = new Map(before.map((file) => [file.path, file]));
    const added = new Map<Entry, Uint8Array>();
    for (const { path, bytes } of changes) {
      if (!bytes) {
        after.delete(path);
        continue;
      }
      checkFileSize({ path, size: bytes.length });
      const file = { path, size: bytes.length, version: await fingerprint(bytes), id: randomUUID(), expires };
      if (after.get(path)?.version === file.version) continue;
      after.set(path, file);
      added.set(file, bytes);
    }
    const files = [...after.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
    checkFit(files);

    for (const file of before.filter((file) => file.expires < Date.now() + KEPT_FOR + HOUR)) {
      await blobs.write(file, await blobs.read(file), CHUNKS_KEPT_FOR);
      file.expires = expires;
    }
    await save({ files: before, loose: [...loose, ...added.keys()] });
    for (const [file, bytes] of added) await blobs.write(file, bytes, CHUNKS_KEPT_FOR);
    const dropped = [...before, ...added.keys()].filter((file) => after.get(file.path) !== file);
    await sweep({ files, loose: [...loose, ...dropped] });
    return [...new Set([...added.keys(), ...dropped].map(({ path }) => path))].sort();
  }

  async function sweep({ files, loose }: Index): Promise<void> {
    await save({ files, loose });
    for (const blob of loose) await blobs.remove(blob);
    await (files.length > 0 ? save({ files, loose: [] }) : indexes.delete(conversationId));
  }

  async function apply(changes: Change[]): Promise<string[]> {
    const normalised = changes.map(({ path, bytes }) => ({ path: normalisePath(path), bytes }));
    return exclusively((index) => commit(index, normalised));
  }

  return {
    list: async () => (await load()).files.map(({ path, size, version }) => ({ path, size, version })),
    // Under the lease, or a writer could sweep the chunks away half-way through.
    read: (path) => exclusively(({ files }) => blobs.read(findFile(files, path))),
    async write(path, bytes) {
      await apply([{ path, bytes }]);
      return normalisePath(path);
    },
    async upload({ name, bytes }) {
      checkFileSize({ path: uploadPath(name, 1), size: bytes.length });
      const version = await fingerprint(bytes);
      return exclusively(async (index) => {
        const isTaken = (path: string): boolean =>
          index.files.some((file) =>
            file.path === path ? file.version !== version : file.path.startsWith(`${path}/`),
          );
        let copy = 1;
        while (isTaken(uploadPath(name, copy))) copy++;
        const path = uploadPath(name, copy);
        await commit(index, [{ path, bytes }]);
        return path;
      });
    },
    remove: (path) =>
      exclusively(async (index) => void (await commit(index, [{ path: findFile(index.files, path).path }]))),
    apply,
    clear: () => exclusively(({ files, loose }) => sweep({ files: [], loose: [...loose, ...files] })),
  };
}
