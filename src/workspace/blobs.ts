import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { FootnoteError } from '../core/errors.ts';
import type { Store } from '../store/store.ts';

/** SQLite holds the event loop for a few milliseconds at this size. */
const CHUNK_BYTES = 512 * 1024;

/** Where some bytes are kept. An id is never used for other bytes. */
export interface Blob {
  id: string;
  size: number;
}

export interface Blobs {
  read(blob: Blob): Promise<Uint8Array>;
  write(blob: Blob, bytes: Uint8Array, ttl: number): Promise<void>;
  remove(blob: Blob): Promise<void>;
}

/** Lets other work run before each chunk, which awaiting SQLite alone would not. */
async function* offsets(size: number): AsyncGenerator<number> {
  for (let offset = 0; offset < size; offset += CHUNK_BYTES) yield await setImmediate(offset);
}

const chunkAt = (bytes: Uint8Array, offset: number): Buffer =>
  Buffer.from(bytes.subarray(offset, offset + CHUNK_BYTES));

export async function fingerprint(bytes: Uint8Array): Promise<string> {
  const hash = createHash('sha256');
  for await (const offset of offsets(bytes.length)) hash.update(chunkAt(bytes, offset));
  return hash.digest('base64url').slice(0, 22);
}

export function openBlobs(store: Store): Blobs {
  const chunks = store.table<string>('workspace-chunks');
  return {
    async read({ id, size }) {
      const bytes = new Uint8Array(size);
      for await (const offset of offsets(size)) {
        const chunk = await chunks.get(`${id}:${offset}`);
        if (chunk === undefined) throw new FootnoteError('Part of this file is gone from the store. Send it again.');
        bytes.set(Buffer.from(chunk, 'base64'), offset);
      }
      return bytes;
    },
    async write({ id, size }, bytes, ttl) {
      for await (const offset of offsets(size))
        await chunks.set(`${id}:${offset}`, chunkAt(bytes, offset).toString('base64'), ttl);
    },
    async remove({ id, size }) {
      for await (const offset of offsets(size)) await chunks.delete(`${id}:${offset}`);
    },
  };
}
