import type { RunContext, RunEvent } from '../core/run-context.ts';
import type { Store } from '../store/store.ts';
import { RUN_LIFETIME } from './run.ts';

/** What a run has done so far. */
interface Saved {
  steps: Record<string, { result: unknown }>;
  events: RunEvent[];
}

export interface Journal extends RunContext {
  /** All of the run's events, those from before a restart included. */
  events: RunEvent[];
  /** Keeps the events, and drops the saved steps: an ended run is never replayed. */
  close(): Promise<void>;
}

export interface Watcher {
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
}

/** The RunContext of one run, carrying on from whatever was saved of it. */
export async function openJournal(store: Store, runId: string, watcher: Watcher): Promise<Journal> {
  const journals = store.table<Saved>('journals');
  const { steps, events } = (await journals.get(runId)) ?? { steps: {}, events: [] };
  const { signal = new AbortController().signal } = watcher;

  return {
    signal,
    events,
    emit(event) {
      events.push(event);
      watcher.onEvent?.(event);
    },
    async step<T>(key: string, work: () => Promise<T>) {
      signal.throwIfAborted();
      const saved = steps[key];
      if (saved) return saved.result as T;
      const result = await work();
      steps[key] = { result };
      await journals.set(runId, { steps, events }, RUN_LIFETIME);
      return result;
    },
    close: () => journals.set(runId, { steps: {}, events }, RUN_LIFETIME),
  };
}
