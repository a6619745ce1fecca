import { EventEmitter, once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Input, Job, Reply } from './parse.ts';
import { TOO_MUCH_MEMORY, Unreadable } from './unreadable.ts';

const TIME_LIMIT_SECONDS = 60;
/** Leaves room in a gigabyte for the bot itself, and for the bytes that lie outside the heap. */
const HEAP_MEGABYTES = 400;
const MAX_WORKERS = 4;
const IDLE_MS = 30_000;

/** Roughly how many times its size a file needs in memory. */
const SWELLING = { text: 6, csv: 8, pdf: 8, html: 25 };
/** What the files being parsed may need between them. None counts as all of it, so small ones pass a large one. */
const SHARED_BYTES = 300e6;
const LARGE_BYTES = 200e6;

async function weigh({ bytes, kind }: Input): Promise<number> {
  return kind === 'office' ? (await import('./office/directory.ts')).weighOffice(bytes) : bytes.length * SWELLING[kind];
}

function startWorker(): Worker {
  const options = { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES } };
  if (!import.meta.url.endsWith('.ts')) return new Worker(new URL('./worker.js', import.meta.url), options);
  // In a checkout the source runs as it is, and a worker does not inherit the loader that made this possible.
  const [loader, entry] = ['tsx/esm/api', './worker.ts'].map((path) => JSON.stringify(import.meta.resolve(path)));
  return new Worker(`import(${loader}).then((tsx) => (tsx.register(), import(${entry})));`, { ...options, eval: true });
}

/** Loading the parsers takes longer than reading a usual file, so a thread waits a while for the next one. */
const idle = new Map<Worker, NodeJS.Timeout>();
const turns = new EventEmitter().setMaxListeners(0);
let busy = 0;
let reserved = 0;

function hire(): Worker {
  const [worker = startWorker()] = idle.keys();
  clearTimeout(idle.get(worker));
  idle.delete(worker);
  return worker;
}

async function dismiss(worker: Worker): Promise<void> {
  idle.delete(worker);
  await worker.on('error', () => {}).terminate();
}

function rest(worker: Worker): void {
  // Between jobs, an error is a parser's late complaint about a file that is already done with.
  worker.once('error', () => dismiss(worker)).unref();
  idle.set(worker, setTimeout(dismiss, IDLE_MS, worker).unref());
}

/** Runs a job on a thread of its own, which is ended on abort, or when its time or memory runs out. */
export async function inWorker<J extends Job>(job: J, input: Input, signal?: AbortSignal): Promise<Reply<J>> {
  const need = Math.min(await weigh(input), LARGE_BYTES);
  signal?.throwIfAborted();
  while (busy >= MAX_WORKERS || reserved + need > SHARED_BYTES) await once(turns, 'free', { signal });
  const worker = hire().removeAllListeners('error');
  const tooSlow = new Unreadable(`it took over ${TIME_LIMIT_SECONDS} seconds. Send the part that matters.`);
  const timer = setTimeout(() => worker.emit('error', tooSlow), TIME_LIMIT_SECONDS * 1000);
  busy++;
  reserved += need;
  try {
    worker.postMessage({ job, input });
    const [reply] = await once(worker, 'message', { signal });
    // A thread at rest collects no garbage.
    if (need === LARGE_BYTES) await dismiss(worker);
    else rest(worker);
    return reply;
  } catch (error) {
    // The next file starts only once this one's memory is free.
    await dismiss(worker);
    const outOfMemory = error instanceof Error && 'code' in error && error.code === 'ERR_WORKER_OUT_OF_MEMORY';
    throw outOfMemory ? new Unreadable(TOO_MUCH_MEMORY) : error;
  } finally {
    clearTimeout(timer);
    busy--;
    reserved -= need;
    turns.emit('free');
  }
}
