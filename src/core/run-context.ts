import type { Usage } from './usage.ts';

interface ChosenPassage {
  source: { kind: 'page' | 'file' | 'fact' | 'message' | 'tool'; title: string; url?: string; published?: string };
  heading?: string;
  text: string;
  offTopic?: boolean;
}

export type RunEvent =
  /** A line of the progress message. A later event with the same `id` replaces the line. */
  | { type: 'progress'; id: string; state: 'pending' | 'running' | 'done' | 'failed'; label: string }
  /** The agent's plan, of which the first `done` items are ticked off. A later one replaces it. */
  | { type: 'checklist'; items: string[]; done: number }
  /** The run is held up until `until` (epoch milliseconds), for a `reason` that the asker may read. */
  | { type: 'wait'; reason: string; until: number }
  /** A query is on its way to an outside service, as part of the progress line whose id is `step`. */
  | { type: 'search'; step: string; query: string }
  | { type: 'page'; url: string; outcome: 'read' | 'failed' | 'too-old'; reason?: string }
  /** The sub-questions that research means to answer. A revised plan is a new event. */
  | { type: 'plan'; parts: { question: string; query: string }[] }
  /** All the evidence that research has chosen so far, best first. It may hold files and remembered facts. */
  | { type: 'passages'; passages: ChosenPassage[] }
  /** A finished model call. `insteadOf` names the model that was wanted, when another stood in. */
  | { type: 'model'; purpose: string; model: string; insteadOf?: string; usage: Usage; ms: number };

/** All that a piece of work knows of the run it belongs to. */
export interface RunContext {
  signal: AbortSignal;
  emit(event: RunEvent): void;
  /** Does costly work once: its result, which must be JSON, is saved, and is returned when the run is replayed. */
  step<T>(key: string, work: () => Promise<T>): Promise<T>;
}
