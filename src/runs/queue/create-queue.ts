import { isDeepStrictEqual } from 'node:util';
import { SECOND } from '../../core/clock.ts';
import { FootnoteError } from '../../core/errors.ts';
import { faultOf, type Log } from '../../core/log.ts';
import type { Store } from '../../store/store.ts';
import { shareBoard, type View } from './board.ts';
import type { Job, Limits, Queue, Standing } from './queue.ts';
import type { Board } from './schedule.ts';
import { createWorker, type Worker } from './worker.ts';

/** How a job that may start reaches a worker: all that the two forms of the queue differ in. */
export interface Dispatch {
  /** An id may be offered again and again, by any process, until its job is done. */
  offer(ids: string[]): Promise<void>;
  work(take: (id: string) => Promise<void>): void;
  countWorkers(): Promise<number>;
  close(): Promise<void>;
}

const MAX_NOTICES = 100;

export function createQueue(dispatch: Dispatch, store: Store, log: Log, limits: Limits): Queue {
  /** Each is called with every view until it returns true, and with undefined when the queue closes. */
  const observers = new Set<(view?: View) => boolean>();
  let worker: Worker | undefined;
  let workers = 1;
  let nextRound: NodeJS.Timeout | undefined;
  let looking = false;
  let warned = false;
  let closed = false;

  const board = shareBoard(store, slots, (view) => {
    warned = false;
    worker?.see(view);
    if (closed) return;
    for (const observer of observers) if (observer(view)) observers.delete(observer);
    const unclaimed = view.jobs.filter((job) => job.started && !job.holder);
    if (unclaimed.length > 0) dispatch.offer(unclaimed.map(({ id }) => id)).catch(onFault);
    if (view.jobs.length > 0) planRound();
  });

  function slots(): Limits['slots'] {
    const { short, report, deep } = limits.slots;
    return { short: short * workers, report: report * workers, deep: deep * workers };
  }

  /** A worker that dies rings no bell. So while there are jobs, and only then, all are offered again every second. */
  function planRound(): void {
    nextRound ??= setTimeout(() => round().catch(onFault), SECOND);
  }

  async function round(): Promise<void> {
    clearTimeout(nextRound);
    nextRound = undefined;
    const { jobs } = await board.read();
    if (closed || jobs.length === 0) return;
    await dispatch.offer(jobs.filter((job) => job.started).map(({ id }) => id));
    workers = Math.max(1, await dispatch.countWorkers());
  }

  /** Rings that come together cause one read. */
  function look(): void {
    if (looking) return;
    looking = true;
    setImmediate(() => {
      looking = false;
      if (!closed) board.read().catch(onFault);
    });
  }

  function onFault(error: unknown): void {
    if (closed) return;
    if (!warned) log.warn(faultOf(error), 'queue unreachable');
    warned = true;
    planRound();
  }

  /** Skips the views of earlier calls, which may not hold a job that has just been added. */
  function observe(observer: (view?: View) => boolean): void {
    board
      .read()
      .catch(onFault)
      .then((view) => {
        if (closed) observer();
        else if (!view || !observer(view)) observers.add(observer);
      });
  }

  const stopListening = store.bell.listen(look);
  return {
    add: async (job) => void (await board.change((current) => withJob(current, job, limits))),
    work(handler) {
      worker = createWorker(handler, board, store.leases, log);
      dispatch.work(worker.take);
      round().catch(onFault);
    },
    stop: async (id) => (await board.amend(id, () => ({ stopped: true }))) !== undefined,
    async notify(id, notice) {
      const job = await board.amend(id, ({ notices }) => {
        if (notices.length < MAX_NOTICES) return { notices: [...notices, notice] };
        throw new FootnoteError(`A run takes up to ${MAX_NOTICES} messages. Let it finish, or stop it and ask anew.`);
      });
      return job !== undefined;
    },
    jobsIn: async (conversation) =>
      (await board.read()).jobs.filter((job) => job.conversation === conversation).map(({ id }) => id),
    standing: async (id) => (await board.read()).standings.get(id),
    watch(id, listener) {
      let last: Standing | undefined;
      observe((view) => {
        if (!view) return true;
        const standing = view.standings.get(id);
        if (!standing || !isDeepStrictEqual(standing, last)) queueMicrotask(() => listener(standing));
        last = standing;
        return !standing;
      });
    },
    idle: () =>
      new Promise((resolve) =>
        observe((view) => {
          if (view?.jobs.length) return false;
          resolve();
          return true;
        }),
      ),
    async close() {
      if (closed) return;
      closed = true;
      stopListening();
      clearTimeout(nextRound);
      for (const observer of observers) observer();
      await worker?.close();
      await dispatch.close();
    },
  };
}

function withJob(board: Board, { id, conversation, person, kind }: Job, { length, perPerson }: Limits): Board {
  if (board.jobs.some((job) => job.id === id)) return board;
  if (board.jobs.filter((job) => job.person === person && !job.aside).length >= perPerson) {
    throw new FootnoteError(
      `You have ${perPerson} requests running or waiting, which is the limit. Let one finish or stop one, then ask again.`,
    );
  }
  if (board.jobs.length >= length) {
    throw new FootnoteError(`My queue is full, with ${length} requests. Please ask again in a few minutes.`);
  }
  const job = { id, conversation, person, kind, started: false, stopped: false, attempts: 0, notices: [] };
  return { ...board, jobs: [...board.jobs, job] };
}
