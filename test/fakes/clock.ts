import { setTimeout } from 'node:timers/promises';

/** A clock on which waiting takes no real time: a sleeper moves it forward. Share one between Footnote and its fakes. */
export function fakeClock(start = Date.now()) {
  let now = start;
  return {
    now: () => now,
    advance(ms: number) {
      now += ms;
    },
    async sleep(ms: number, signal?: AbortSignal) {
      const wakeAt = now + ms;
      await setTimeout(1, undefined, { signal });
      now = Math.max(now, wakeAt);
    },
  };
}
