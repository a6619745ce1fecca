/** One job at a time in each lane, in order, and the lanes side by side. */
export interface Queue {
  /** `job` must not reject. */
  add(lane: string, job: () => Promise<void>): void;
  /** Resolves when nothing is running or waiting. */
  idle(): Promise<void>;
}

export function createQueue(): Queue {
  const tails = new Map<string, Promise<void>>();
  return {
    add(lane, job) {
      const tail = (tails.get(lane) ?? Promise.resolve()).then(job).then(() => {
        if (tails.get(lane) === tail) tails.delete(lane);
      });
      tails.set(lane, tail);
    },
    async idle() {
      while (tails.size > 0) await Promise.all(tails.values());
    },
  };
}
