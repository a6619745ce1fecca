import { type Clock, SECOND } from '../../core/clock.ts';
import type { Backend } from './backend.ts';

/** A little over a second, because requests do not all take as long to arrive. */
const WINDOW = 1.1 * SECOND;

type Throttle = <T>(work: () => Promise<T>, signal: AbortSignal) => Promise<T>;

/** Holds work back, first come first served, so that it stays within a service's limits. */
export function createThrottle({ perSecond, atOnce = Infinity }: Backend, clock: Clock): Throttle {
  const starts: number[] = [];
  const waiting: (() => void)[] = [];
  let running = 0;

  async function pace(signal: AbortSignal): Promise<void> {
    while (perSecond && starts.length >= perSecond) {
      const wait = (starts[0] ?? 0) + WINDOW - clock.now();
      if (wait > 0) await clock.sleep(wait, signal);
      else starts.shift();
    }
    if (perSecond) starts.push(clock.now());
  }

  return async (work, signal) => {
    if (running < atOnce) running++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      await pace(signal);
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };
}
