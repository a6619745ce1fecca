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
  const { items = [], done = 0 } = events.findLast((event) => event.type === 'checklist') ?? {};
  const steps = new Map<string, Step>();
  for (const [index, item] of items.entries()) {
    const id = `checklist:${index}`;
    steps.set(id, { id, state: index < done ? 'done' : 'pending', label: `Step ${index + 1}: ${item}`, queries: [] });
  }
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

/** The same lines once the run is over. A model that answers has no turn left to tick off the last item of its plan. */
export function finalSteps(events: RunEvent[], isAnswered: boolean): Step[] {
  const steps = stepsOf(events, Number.POSITIVE_INFINITY);
  const open = steps.filter(({ state }) => state === 'pending');
  return steps.map((step) => {
    if (step.state === 'running') return { ...step, state: 'failed' };
    return isAnswered && open.length === 1 && step === open[0] ? { ...step, state: 'done' } : step;
  });
}
