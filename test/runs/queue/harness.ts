import { expect } from 'vitest';
import type { Job, Limits, Queue } from '../../../src/runs/queue/queue.ts';
import { closing, startProcess } from '../../store/harness.ts';
import { openQueue } from './open.ts';

export const ONE_OF_EACH: Limits = { slots: { short: 1, report: 1, deep: 1 }, length: 100, perPerson: 50 };

/** Unless told otherwise: short, in a conversation of its own, and by the person whom its first letter names. */
export function job(id: string, rest: Partial<Job> = {}): Job {
  return { id, conversation: `about ${id}`, person: id[0], kind: 'short', ...rest };
}

export async function open(address: string, limits?: Limits) {
  return closing(await openQueue(address, limits));
}

/** Works on a queue with handlers that last until the test finishes them, or their signal aborts. */
export function workOn(queue: Queue) {
  const starts: string[] = [];
  const runs = new Map<string, Run>();
  queue.work(({ id, attempt, onNotice }, signal) => {
    const notices: string[] = [];
    onNotice((notice) => notices.push(notice));
    return new Promise((finish, fail) => {
      starts.push(id);
      runs.set(id, { attempt, signal, notices, bornAborted: signal.aborted, finish, fail });
      signal.addEventListener('abort', () => finish());
      if (signal.aborted) finish();
    });
  });

  async function started(id: string, attempt = 1) {
    await expect.poll(() => runs.get(id)?.attempt).toBe(attempt);
    return runs.get(id) as Run;
  }
  return { starts, started, finish: async (id: string) => (await started(id)).finish() };
}

interface Run {
  attempt: number;
  signal: AbortSignal;
  notices: string[];
  bornAborted: boolean;
  finish(): void;
  fail(error: Error): void;
}

export async function startWorker(address: string) {
  const worker = startProcess(new URL('worker-process.ts', import.meta.url), address);
  const said = (line: string) => expect.poll(() => worker.lines).toContain(line);
  await said('ready');
  return { ...worker, said };
}
