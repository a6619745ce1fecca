import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { SECOND } from '../../core/clock.ts';
import { faultOf, type Log } from '../../core/log.ts';
import type { Leases } from '../../store/leases.ts';
import type { SharedBoard, View } from './board.ts';
import { type Handler, Stopped, Suspended } from './queue.ts';
import { type Entry, setAside, without } from './schedule.ts';

/** How long the jobs of a killed worker wait. A live one renews its hold every second. */
const HOLD_MS = 6 * SECOND;

/** A crash strikes every job in the process. Those struck this often take turns, so the next strikes only its cause. */
const SUSPECT_AFTER = 2;

export interface Worker {
  /** Runs a started job, unless a live worker has it. Never rejects. */
  take(id: string): Promise<void>;
  /** Passes stops and notices on to the running handlers. */
  see(view: View): void;
  close(): Promise<void>;
}

interface Attempt {
  holder: string;
  abort: AbortController;
  isSuspect: boolean;
  /** The job as last seen, from the moment that it is ours. */
  job?: Entry;
  tell?(notices: string[]): void;
}

export function createWorker(handler: Handler, board: SharedBoard, leases: Leases, log: Log): Worker {
  const taken = new Map<string, Promise<void>>();
  /** The attempts whose handlers have not ended. */
  const live = new Set<Attempt>();
  let suspects = new Set<string>();
  let closed = false;

  async function hold(id: string, attempt: Attempt): Promise<void> {
    const { holder, abort } = attempt;
    const take = (): Promise<boolean> => leases.take(`job:${id}`, holder, HOLD_MS);
    if (!(await take())) return;
    const stopRenewing = keepHold(take, () => abort.abort(new Suspended()));
    try {
      await board.amend(id, (job) => (job.started ? { holder, attempts: job.attempts + 1 } : {}));
      if (attempt.job) await settle(attempt.job, attempt, await run(attempt.job, attempt));
    } finally {
      stopRenewing();
    }
    // After a failure the hold is left to lapse, which is the pause before the next attempt.
    await leases.release(`job:${id}`, holder);
  }

  async function run(job: Entry, attempt: Attempt): Promise<'done' | 'suspended'> {
    const { signal } = attempt.abort;
    const isSuspended = (): boolean => signal.reason instanceof Suspended;
    function onNotice(listener: (notice: string) => void): void {
      let told = 0;
      attempt.tell = (notices) => {
        for (const notice of notices.slice(told)) queueMicrotask(() => listener(notice));
        told = notices.length;
      };
      attempt.tell(attempt.job?.notices ?? []);
    }
    const makeWay = async (): Promise<void> => void (await board.change((current) => setAside(current, job)));

    try {
      if (!isSuspended()) await handler({ id: job.id, attempt: job.attempts, onNotice, makeWay }, signal);
    } catch (error) {
      if (!isSuspended()) throw error;
    }
    live.delete(attempt);
    return isSuspended() ? 'suspended' : 'done';
  }

  /** Outlasts an outage of the store, so that a finished job is not run again. */
  async function settle(job: Entry, { holder }: Attempt, ending: 'done' | 'suspended'): Promise<void> {
    const isOurs = (entry: Entry): boolean => entry.holder === holder;
    const save = (): Promise<unknown> =>
      ending === 'done'
        ? board.change((current) => (current.jobs.some(isOurs) ? without(current, job) : current))
        : board.amend(job.id, (entry) => (isOurs(entry) ? { holder: undefined, attempts: job.attempts - 1 } : {}));
    for (;;) {
      try {
        return void (await save());
      } catch (error) {
        if (closed) throw error;
        await setTimeout(SECOND / 4);
      }
    }
  }

  return {
    async take(id) {
      if (closed || taken.has(id)) return;
      const isSuspect = suspects.has(id);
      if (isSuspect && [...live].some((other) => other.isSuspect)) return;
      const attempt = { holder: randomUUID(), abort: new AbortController(), isSuspect };
      live.add(attempt);
      const held = hold(id, attempt).catch((error) => log.error({ run: id, ...faultOf(error) }, 'job failed'));
      taken.set(id, held);
      await held;
      taken.delete(id);
      live.delete(attempt);
    },
    see({ jobs }) {
      const struck = jobs.filter(({ attempts, stopped, aside }) => attempts >= SUSPECT_AFTER && !stopped && !aside);
      suspects = new Set(struck.map(({ id }) => id));
      for (const attempt of live) {
        const job = jobs.find(({ holder }) => holder === attempt.holder);
        if (job) {
          attempt.job = job;
          attempt.tell?.(job.notices);
          if (job.stopped) attempt.abort.abort(new Stopped());
        } else if (attempt.job) {
          // This process froze for longer than its hold, and another took the job.
          attempt.abort.abort(new Suspended());
        }
      }
    },
    async close() {
      closed = true;
      for (const attempt of live) attempt.abort.abort(new Suspended());
      await Promise.all(taken.values());
    },
  };
}

/** Renews a hold. A worker that is cut off from the store gives up before the hold lapses and another takes over. */
function keepHold(renew: () => Promise<boolean>, onLost: () => void): () => void {
  // Counted in ticks, not by the clock, so that a process which was only busy keeps a hold that nobody else took.
  let elapsed = 0;
  let renewedAt = 0;
  const timer = setInterval(async () => {
    elapsed += SECOND;
    const askedAt = elapsed;
    if (askedAt - renewedAt >= HOLD_MS - SECOND) onLost();
    const held = await renew().catch(() => undefined);
    if (held) renewedAt = askedAt;
    if (held === false) onLost();
  }, SECOND);
  return () => clearInterval(timer);
}
