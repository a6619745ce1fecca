import { DAY, MINUTE } from '../../core/clock.ts';
import { FootnoteError } from '../../core/errors.ts';
import { faultOf, type Log } from '../../core/log.ts';
import type { Platform } from '../../core/place.ts';
import type { Job, Queue } from '../queue/queue.ts';
import type { Services } from '../services.ts';
import { allWatches, resumeWatch, turnId, type Watch } from './watches.ts';

export interface Scheduler {
  /** Takes on a platform's watches, now that this process can post there. */
  serve(platform: Platform): void;
  start(): void;
  close(): Promise<void>;
}

interface Parts {
  queue: Queue;
  services: Pick<Services, 'store' | 'clock'>;
  log: Log;
}

/** Many watches fall on the same minute. They share this many lanes, which leaves report slots free for people. */
const LANES = 2;

/** Adds a job to the queue for each watch that is due. It reads the store only when the bell rings or a time comes. */
export function createScheduler({ queue, services: { store, clock }, log }: Parts): Scheduler {
  /** Adding a job rings the bell, so those just added are remembered. */
  const added = new Set<string>();
  const platforms = new Set<Platform>();
  let active: Watch[] = [];
  let looking = Promise.resolve();
  let isWanted = false;
  let timer: NodeJS.Timeout | undefined;
  let stopListening: (() => void) | undefined;

  // After a small step back a watch waits, or it would run twice. After a large one it might wait for years.
  const isStranded = ({ setAt }: Watch): boolean => setAt > clock.now() + DAY;

  async function read(): Promise<void> {
    isWanted = false;
    if (!stopListening) return;
    active = (await allWatches(store)).filter(({ paused, at }) => !paused && platforms.has(at.platform));
    for (const watch of active.filter(isStranded)) await resumeWatch(store, watch, clock.now());
    const now = clock.now();
    for (const watch of active.filter((each) => each.due <= now && !added.has(turnId(each)))) {
      await add(watch);
    }
    wait(tick, untilTick(now));
  }

  async function add(watch: Watch): Promise<void> {
    try {
      await queue.add(jobOf(watch));
      added.add(turnId(watch));
    } catch (error) {
      // A full queue refuses, and rings when it has room.
      if (!(error instanceof FootnoteError)) throw error;
    }
  }

  /** Rings that come together cause one read. */
  function look(): void {
    if (isWanted) return;
    isWanted = true;
    looking = looking.then(read).catch((error) => {
      log.warn(faultOf(error), 'watches unreachable');
      wait(look, MINUTE);
    });
  }

  /** Timers know nothing of a clock that is set or a machine that sleeps, so the time is checked every minute. */
  function tick(): void {
    added.clear();
    const now = clock.now();
    if (active.some((watch) => watch.due <= now || isStranded(watch))) look();
    else wait(tick, untilTick(now));
  }

  function untilTick(now: number): number | undefined {
    const waits = active.map(({ due }) => (due > now ? due - now : MINUTE));
    return active.length > 0 ? Math.min(MINUTE, ...waits) : undefined;
  }

  function wait(then: () => void, ms: number | undefined): void {
    clearTimeout(timer);
    if (stopListening && ms !== undefined) timer = setTimeout(then, ms).unref();
  }

  return {
    serve(platform) {
      platforms.add(platform);
      look();
    },
    start() {
      stopListening ??= store.bell.listen(look);
      look();
    },
    close() {
      stopListening?.();
      stopListening = undefined;
      clearTimeout(timer);
      return looking;
    },
  };
}

function jobOf(watch: Watch): Job {
  const conversation = `watches:${Number.parseInt(watch.id, 16) % LANES}`;
  return { id: turnId(watch), conversation, person: `watches:${watch.owner.id}`, kind: 'report' };
}
