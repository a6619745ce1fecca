import type { Clock } from '../core/clock.ts';
import type { Store } from '../store/store.ts';
import type { Adapter } from './adapter.ts';
import type { Gate } from './gate.ts';
import { createOutbox, type Outbox } from './outbox.ts';
import { progressOn, type StartProgress } from './progress.ts';

/** An adapter with what all platforms share: access, splitting, sending once, and pacing. */
export interface Chat extends Gate {
  outbox: Outbox;
  startProgress: StartProgress;
}

export function createChat(
  adapter: Adapter,
  { store, clock, teams }: { store: Store; clock: Clock; teams?: string[] },
): Chat {
  const outbox = createOutbox(adapter, store, clock);
  return { adapter, store, teams, outbox, startProgress: progressOn(adapter, outbox, clock) };
}
