import type { RunEvent } from '../core/run-context.ts';

export interface Step {
  id: string;
  state: 'pending' | 'running' | 'done' | 'failed';
  label: string;
  /** The searches made during this step, shown because they leave the team. */
  queries: string[];
}

export const STEP_SIGNS: Record<Step['state'], string> = { pending: '○', running: '…', done: '✓', failed: '✗' };

/** A run's events as the lines that people watch. */
export function stepsOf(events: RunEvent[], now: number): Step[] {
  const steps = new Map<string, Step>();
  for (const event of events) {
    if (event.type === 'progress') {
      const { id, state, label } = event;
      steps.set(id, { id, state, label, queries: steps.get(id)?.queries ?? [] });
    } else if (event.type === 'search') {
      const step = steps.get(event.step) ?? { id: event.step, state: 'running', label: 'Searching', queries: [] };
      steps.set(event.step, { ...step, queries: [...new Set([...step.queries, event.query])] });
    }
  }

  const wait = events.findLast((event) => event.type === 'wait');
  if (!wait || wait.until <= now) return [...steps.values()];
  const seconds = Math.ceil((wait.until - now) / 1000);
  const label = `Waiting about ${seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`}: ${wait.reason}`;
  return [...steps.values(), { id: 'wait', state: 'running', label, queries: [] }];
}

/** The same lines once the run is over, when nothing is still to come. */
export function finalSteps(events: RunEvent[]): Step[] {
  return stepsOf(events, Number.POSITIVE_INFINITY).map((step) =>
    step.state === 'running' ? { ...step, state: 'failed' } : step,
  );
}
