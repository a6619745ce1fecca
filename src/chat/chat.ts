import type { Clock } from '../core/clock.ts';
import type { Store } from '../store/store.ts';
import type { Adapter } from './adapter.ts';
import { createOutbox, type Outbox } from './outbox.ts';
import { progressOn, type StartProgress } from './progress.ts';

/** An adapter with what all platforms share: splitting, sending once, and pacing. */
export interface Chat {
  adapter: Adapter;
  outbox: Outbox;
  startProgress: StartProgress;
}

export function createChat(adapter: Adapter, store: Store, clock: Clock): Chat {
  const outbox = createOutbox(adapter, store, clock);
  return { adapter, outbox, startProgress: progressOn(adapter, outbox, clock) };
}
