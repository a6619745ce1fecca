import type { Log } from '../../core/log.ts';
import type { Store } from '../../store/store.ts';
import { createQueue, type Dispatch } from './create-queue.ts';
import { LIMITS, type Limits, type Queue } from './queue.ts';

/** The queue with no server. Processes that share the store share its jobs and one worker's slots. */
export function openLocalQueue(store: Store, log: Log, limits: Limits = LIMITS): Queue {
  let take: ((id: string) => Promise<void>) | undefined;
  const dispatch: Dispatch = {
    async offer(ids) {
      for (const id of ids) void take?.(id);
    },
    work(taker) {
      take = taker;
    },
    countWorkers: async () => 1,
    close: async () => undefined,
  };
  return createQueue(dispatch, store, log, limits);
}
