import { EventEmitter, once } from 'node:events';
import { Worker, type WorkerOptions } from 'node:worker_threads';
import type { Input, Job, Result } from './parse.ts';
import { Unreadable } from './unreadable.ts';

const TIME_LIMIT_SECONDS = 60;
const HEAP_MEGABYTES = 1536;
const MAX_WORKERS = 4;

function startWorker(options: WorkerOptions): Worker {
  if (!import.meta.url.endsWith('.ts')) return new Worker(new URL('./worker.js', import.meta.url), options);
  // In a checkout the source runs as it is, and a worker does not inherit the loader that made this possible.
  const loader = JSON.stringify(import.meta.resolve('tsx/esm/api'));
  const entry = JSON.stringify(new URL('./worker.ts', import.meta.url).href);
  return new Worker(`import(${loader}).then((tsx) => (tsx.register(), import(${entry})));`, { ...options, eval: true });
}

const running = new Set<Worker>();
const turns = new EventEmitter().setMaxListeners(0);

/** Runs a job on a thread of its own, which is ended on abort, or when its time or memory runs out. */
export async function inWorker<J extends Job>(job: J, input: Input, signal?: AbortSignal): Promise<Result<J>> {
  while (running.size >= MAX_WORKERS) await once(turns, 'free', { signal });
  const worker = startWorker({
    workerData: { job, input },
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES },
  });
  running.add(worker);
  const giveUp = (reason: string): boolean => worker.emit('message', { reason });
  const timer = setTimeout(
    giveUp,
    TIME_LIMIT_SECONDS * 1000,
    `it took over ${TIME_LIMIT_SECONDS} seconds. Send the part that matters.`,
  );
  worker.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') giveUp('it needs too much memory. Send the part that matters.');
  });
  try {
    const [{ result, reason }] = await once(worker, 'message', { signal });
    if (reason) throw new Unreadable(reason);
    return result;
  } finally {
    clearTimeout(timer);
    void worker.terminate();
    running.delete(worker);
    turns.emit('free');
  }
}
