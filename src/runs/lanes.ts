/** One piece of work at a time in each lane, in order, and the lanes side by side. */
export interface Lanes {
  /** `work` must not reject. */
  add(lane: string, work: () => Promise<void>): void;
  /** Resolves when nothing is running or waiting. */
  idle(): Promise<void>;
}

export function createLanes(): Lanes {
  const tails = new Map<string, Promise<void>>();
  return {
    add(lane, work) {
      const tail = (tails.get(lane) ?? Promise.resolve()).then(work).then(() => {
        if (tails.get(lane) === tail) tails.delete(lane);
      });
      tails.set(lane, tail);
    },
    async idle() {
      while (tails.size > 0) await Promise.all(tails.values());
    },
  };
}
