import { changeConversation } from '../memory/conversations.ts';
import { reportShelf } from '../memory/past-reports.ts';
import type { Visit } from '../memory/trail.ts';
import type { Store } from '../store/store.ts';
import { deleteRun, RUN_LIFETIME } from './run.ts';

/** Deletes a run, with its offers, its exchange and its past reports. */
export async function eraseRun(store: Store, { runId, requestId, place }: Visit): Promise<void> {
  await changeConversation(store, place, ({ exchanges }) => ({
    exchanges: exchanges.filter(({ id }) => id !== requestId),
  }));
  await reportShelf(store, place).change(({ items }) => ({
    remove: [...items.values()].filter(({ id }) => id.startsWith(`${runId}:`)),
  }));
  await deleteRun(store, runId);
}

/** A run that is under way still owes an answer, and would save itself again. It is erased when it ends. */
export function markForErasing(store: Store, visit: Visit): Promise<void> {
  return store.table<Visit>('to-erase').set(visit.runId, visit, RUN_LIFETIME);
}

export function markOf(store: Store, runId: string): Promise<Visit | undefined> {
  return store.table<Visit>('to-erase').get(runId);
}

export async function eraseIfMarked(store: Store, runId: string): Promise<void> {
  const visit = await markOf(store, runId);
  if (!visit) return;
  await eraseRun(store, visit);
  // Nobody is left to tell. The log is then folded in at its next checkpoint.
  await store.purge().catch(() => undefined);
}
