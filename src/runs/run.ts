import { createHash } from 'node:crypto';
import type { Offer } from '../agent/offer.ts';
import { DAY } from '../core/clock.ts';
import type { Place } from '../core/place.ts';
import type { Request } from '../core/request.ts';
import type { Basis } from '../memory/conversations.ts';
import { noteVisit, type Visit } from '../memory/trail.ts';
import type { Format } from '../reports/formats/render.ts';
import type { Findings, Report } from '../reports/report.ts';
import type { Earlier } from '../research/brief.ts';
import type { ResearchOptions } from '../research/options.ts';
import type { Store } from '../store/store.ts';

export type Task = {
  question: string;
  format?: Format;
  /** A recent report on the same question is offered in place of new research. */
  reuse?: boolean;
} & (
  | {
      kind: 'research';
      options: ResearchOptions;
      earlier?: Earlier;
      /** No depth was named, so the asker's usual one applies. */
      usualDepth?: boolean;
    }
  | { kind: 'agent' }
);

/** What a run has to show. */
export interface Result {
  /** A research report, or the agent's answer, with what its buttons offer. */
  report: Report & { offers?: Offer[] };
  /** The reports that the agent had made along the way. */
  reports: Findings[];
  /** The paths of what is new in the workspace's `outputs/`. */
  outputs: string[];
  basis?: Basis;
  /** The `recipe` of a report that may be offered again. */
  recipe?: string;
}

/** It is saved before any of it is posted, so that a run which is taken up again cannot end a second way. */
export type Ending =
  | ({ kind: 'answered' } & Result)
  /** `report` holds what had been found. */
  | { kind: 'stopped'; report?: Report }
  | { kind: 'failed'; cause: string }
  /** Its message was taken into the run before it. */
  | { kind: 'joined' };

/** Plain JSON, so that any process can pick it up. */
export interface Run {
  id: string;
  /** Holds the author, and the audience of the place that asked. */
  request: Request;
  task: Task;
  /** Where it is answered: usually a thread under the request. */
  place: Place;
  createdAt: number;
  /** The run that its author had going in this conversation, and that may take it in. */
  joins?: string;
  ending?: Ending;
}

/** How long a run and its steps are kept. */
export const RUN_LIFETIME = 30 * DAY;

/** Made from the identity of the message that asked, so a second delivery finds the first one's run. */
export function runIdOf({ id, place }: Request): string {
  return createHash('sha256').update(`${place.platform}:${place.team}:${id}`).digest('hex').slice(0, 16);
}

export function newRun(request: Request, task: Task, place: Place, now: number): Run {
  return { id: runIdOf(request), request, task, place, createdAt: now };
}

export function visitOf({ id, request, place: { audience: _, ...place }, createdAt }: Run): Visit {
  return { runId: id, requestId: request.id, place, at: createdAt };
}

export async function saveRun(store: Store, run: Run): Promise<void> {
  const { author, about } = run.request;
  await noteVisit(store, visitOf(run), [author.id, ...(about ? [about.author.id] : [])]);
  // A reply handle is a credential, and would be stale by the time it was read.
  const request = { ...run.request, replyHandle: undefined };
  await store.table<Run>('runs').set(run.id, { ...run, request }, RUN_LIFETIME);
}

export function loadRun(store: Store, id: string): Promise<Run | undefined> {
  return store.table<Run>('runs').get(id);
}

export function deleteRun(store: Store, id: string): Promise<void> {
  return store.table<Run>('runs').delete(id);
}

export function reportOf({ ending }: Run): Report | undefined {
  return ending && 'report' in ending ? ending.report : undefined;
}
