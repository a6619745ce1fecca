import { EventEmitter, once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Input, Job, Reply } from './parse.ts';
import { Unreadable } from './unreadable.ts';

const TIME_LIMIT_SECONDS = 60;
const HEAP_MEGABYTES = 1536;
const MAX_WORKERS = 4;
const IDLE_MS = 30_000;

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

function hire(): Worker {
  const [worker = startWorker()] = idle.keys();
  clearTimeout(idle.get(worker));
  idle.delete(worker);
  return worker;
}

function dismiss(worker: Worker): void {
  idle.delete(worker);
  void worker.terminate();
}

function rest(worker: Worker): void {
  // Between jobs, an error is a parser's late complaint about a file that is already done with.
  worker.once('error', () => dismiss(worker)).unref();
  idle.set(worker, setTimeout(dismiss, IDLE_MS, worker).unref());
}

/** Runs a job on a thread of its own, which is ended on abort, or when its time or memory runs out. */
export async function inWorker<J extends Job>(job: J, input: Input, signal?: AbortSignal): Promise<Reply<J>> {
  while (busy >= MAX_WORKERS) await once(turns, 'free', { signal });
  const worker = hire().removeAllListeners('error');
  const tooSlow = new Unreadable(`it took over ${TIME_LIMIT_SECONDS} seconds. Send the part that matters.`);
  const timer = setTimeout(() => worker.emit('error', tooSlow), TIME_LIMIT_SECONDS * 1000);
  busy++;
  try {
    worker.postMessage({ job, input });
    const [reply] = await once(worker, 'message', { signal });
    rest(worker);
    return reply;
  } catch (error) {
    dismiss(worker.on('error', () => {}));
    const outOfMemory = error instanceof Error && 'code' in error && error.code === 'ERR_WORKER_OUT_OF_MEMORY';
    throw outOfMemory ? new Unreadable('it needs too much memory. Send the part that matters.') : error;
  } finally {
    clearTimeout(timer);
    busy--;
    turns.emit('free');
  }
}
