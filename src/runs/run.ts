import { createHash } from 'node:crypto';
import { DAY } from '../core/clock.ts';
import type { Place } from '../core/place.ts';
import type { Request } from '../core/request.ts';
import type { Report } from '../reports/report.ts';
import type { ResearchOptions } from '../research/options.ts';
import type { Store } from '../store/store.ts';

export type Task = { kind: 'research'; question: string; options: ResearchOptions };

/** Plain JSON, so that any process can pick it up. */
export interface Run {
  id: string;
  /** Holds the author, and the audience of the place that asked. */
  request: Request;
  task: Task;
  /** Where it is answered: usually a thread under the request. */
  place: Place;
  createdAt: number;
  status: 'open' | 'done' | 'failed';
  report?: Report;
}

/** How long a run and its steps are kept. */
export const RUN_LIFETIME = 30 * DAY;

/** Made from the identity of the message that asked, so a second delivery finds the first one's run. */
export function runIdOf({ id, place }: Request): string {
  return createHash('sha256').update(`${place.platform}:${place.team}:${id}`).digest('hex').slice(0, 16);
}

export function newRun(request: Request, task: Task, place: Place, now: number): Run {
  return { id: runIdOf(request), request, task, place, createdAt: now, status: 'open' };
}

export function saveRun(store: Store, run: Run): Promise<void> {
  // A reply handle is a credential, and would be stale by the time it was read.
  const request = { ...run.request, replyHandle: undefined };
  return store.table<Run>('runs').set(run.id, { ...run, request }, RUN_LIFETIME);
}

export function loadRun(store: Store, id: string): Promise<Run | undefined> {
  return store.table<Run>('runs').get(id);
}
