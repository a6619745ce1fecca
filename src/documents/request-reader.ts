import { takeTurns } from '../core/take-turns.ts';
import type { About, Document } from './document.ts';
import { checkSize, MAX_MEGABYTES } from './kind.ts';
import { readDocument } from './read-document.ts';
import { refusal, Unreadable } from './unreadable.ts';

/** Room for the largest file and some small ones. Searching text takes several times its size in memory. */
const REQUEST_MEGABYTES = 60;
const NO_ROOM = `one request reads ${REQUEST_MEGABYTES} MB in all, and the other files leave too little. Ask about it on its own.`;

/** A file that is loaded only once there is room for it. */
export interface StoredFile extends About {
  name: string;
  size: number;
  load(): Promise<Uint8Array>;
}

export type RequestReader = (file: StoredFile, signal: AbortSignal) => Promise<Document>;

/** Reads one request's files, in turn. Each needs room for its size, and then takes up only as much as its text. */
export function createRequestReader(): RequestReader {
  let room = REQUEST_MEGABYTES * 2 ** 20;
  const inTurn = takeTurns();

  async function read(file: StoredFile, signal: AbortSignal): Promise<Document> {
    checkSize(file.size, file);
    if (file.size > room) throw refusal(file, new Unreadable(NO_ROOM));
    const document = await readDocument(await file.load(), file, signal);
    // A table's text is longer than its file, and any one file must fit.
    const taken = Math.min(Buffer.byteLength(document.text), MAX_MEGABYTES * 2 ** 20);
    if (taken > room) throw refusal(file, new Unreadable(NO_ROOM));
    room -= taken;
    return document;
  }

  return (file, signal) => inTurn(() => read(file, signal));
}
