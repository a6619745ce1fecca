import type { About, Document, Table } from './document.ts';
import { inWorker } from './in-worker.ts';
import { type Kind, kindOf } from './kind.ts';
import type { Input, Job, Result } from './parse.ts';
import { refusal, Unreadable } from './unreadable.ts';

/** Up to these sizes, reading takes less time than starting a thread. A compressed file can be slow at any size. */
const QUICK_BYTES: Record<Kind, number> = { html: 3e6, text: 2e5, csv: 2e5, pdf: 0, office: 0 };
const QUICK_TAGS = 30_000;

function isQuick({ bytes, kind }: Input): boolean {
  if (bytes.length > QUICK_BYTES[kind]) return false;
  let tags = 0;
  for (let at = bytes.indexOf(0x3c); at >= 0 && tags <= QUICK_TAGS; at = bytes.indexOf(0x3c, at + 1)) tags++;
  return tags <= QUICK_TAGS;
}

async function run<J extends Job>(job: J, data: Uint8Array, about: About, signal?: AbortSignal): Promise<Result<J>> {
  try {
    signal?.throwIfAborted();
    const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
    const { name, url, contentType } = about;
    const input = { bytes, about: { name, url, contentType }, kind: kindOf(bytes, about) };
    const reply = isQuick(input)
      ? await (await import('./parse.ts')).perform(job, input)
      : await inWorker(job, input, signal);
    if ('reason' in reply) throw new Unreadable(reply.reason);
    return reply.result;
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof Unreadable ? refusal(about, error) : error;
  }
}

/**
 * The text of a web page, PDF, Office file, CSV or text file.
 * What cannot be read is refused with a `FootnoteError` that names the file and the cause.
 */
export function readDocument(bytes: Uint8Array, about: About, signal?: AbortSignal): Promise<Document> {
  return run('document', bytes, about, signal);
}

/** Each sheet of an XLSX, CSV or TSV file that has cells, with numbers as numbers where that is certain. */
export function readTables(bytes: Uint8Array, about: About, signal?: AbortSignal): Promise<Table[]> {
  return run('tables', bytes, about, signal);
}
