import type { RunContext, RunEvent } from '../core/run-context.ts';
import type { Store } from '../store/store.ts';
import { eraseIfMarked, markOf } from './erase-run.ts';
import { loadRun, RUN_LIFETIME } from './run.ts';

/** `at` is in epoch milliseconds. */
export type TimedEvent = RunEvent & { at: number };

/** What a run has done so far. */
interface Saved {
  steps: Record<string, { result: unknown }>;
  events: TimedEvent[];
}

export interface Journal extends RunContext {
  /** All of the run's events, those from before a restart included. */
  events: TimedEvent[];
  /** Forgets the work so far, but not what it cost. */
  startOver(): void;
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
  let { steps, events } = (await journals.get(runId)) ?? { steps: {}, events: [] };
  const { signal = new AbortController().signal } = watcher;
  let isClosed = false;

  return {
    signal,
    events,
    emit(event) {
      if (isClosed) return;
      // Each of these holds all the evidence so far, so only the last is worth keeping.
      const outdated = event.type === 'passages' ? events.findIndex(({ type }) => type === 'passages') : -1;
      if (outdated >= 0) events.splice(outdated, 1);
      events.push({ ...event, at: Date.now() });
      watcher.onEvent?.(event);
    },
    async step<T>(key: string, work: () => Promise<T>) {
      signal.throwIfAborted();
      const saved = steps[key];
      if (saved) return saved.result as T;
      const result = await work();
      // What was cut off may look like a result, and another process may have the run by now.
      signal.throwIfAborted();
      steps[key] = { result };
      if (!isClosed) await journals.set(runId, { steps, events }, RUN_LIFETIME);
      return result;
    },
    startOver() {
      steps = {};
      events.splice(0, events.length, ...events.filter(({ type }) => type === 'model'));
    },
    async close() {
      isClosed = true;
      await journals.set(runId, { steps: {}, events }, RUN_LIFETIME);
      if (!(await markOf(store, runId))) return;
      await journals.delete(runId);
      // An answer has yet to be posted, and is erased when it is recorded.
      if ((await loadRun(store, runId))?.ending?.kind !== 'answered') await eraseIfMarked(store, runId);
    },
  };
}

export function loadJournal(store: Store, runId: string): Promise<Saved | undefined> {
  return store.table<Saved>('journals').get(runId);
}

/** Leaves only these events of a journal. With none, it is gone. */
export function cutJournal(store: Store, runId: string, events: TimedEvent[]): Promise<void> {
  const journals = store.table<Saved>('journals');
  return events.length > 0 ? journals.set(runId, { steps: {}, events }, RUN_LIFETIME) : journals.delete(runId);
}

export async function eventsOf(store: Store, runId: string): Promise<TimedEvent[]> {
  return (await loadJournal(store, runId))?.events ?? [];
}
