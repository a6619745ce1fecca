import type { Usage } from '../../core/usage.ts';
import type { TimedEvent } from '../journal.ts';

/** A row of the timeline. Times are epoch milliseconds, and what has no known length ends where it starts. */
export type Span = { from: number; to: number } /** `depth` counts the tool calls that it is inside. */ & (
  | { kind: 'step'; label: string; state: 'pending' | 'running' | 'done' | 'failed'; depth: number }
  | { kind: 'search'; query: string; depth: number }
  /** Pages that came in one after another. */
  | { kind: 'pages'; arrivals: { at: number; isRead: boolean }[] }
  | { kind: 'model'; purpose: string; model: string; insteadOf?: string; usage: Usage }
  | { kind: 'wait'; reason: string }
);

/** In the order in which things began. It holds no address and no passage, so every reader may see it. */
export function timelineOf(events: TimedEvent[]): Span[] {
  const end = events.at(-1)?.at ?? 0;
  const spans: Span[] = [];
  const steps = new Map<string, Extract<Span, { kind: 'step' }>>();

  for (const event of events) {
    const { at } = event;
    const last = spans.at(-1);
    if (event.type === 'progress') {
      const { id, label, state } = event;
      const earlier = steps.get(id);
      // A run that is taken up again reports its finished steps once more.
      if (earlier?.state === state && earlier.label === label) continue;
      const known = earlier?.state === 'done' && state === 'running' ? undefined : earlier;
      const step = known ?? { kind: 'step', label, state, depth: depthOf(id), from: at, to: at };
      if (!known) spans.push(step);
      steps.set(id, Object.assign(step, { label, state, to: state === 'running' ? end : at }));
    } else if (event.type === 'search') {
      spans.push({ kind: 'search', query: event.query, depth: depthOf(event.step) + 1, from: at, to: at });
    } else if (event.type === 'page') {
      const arrival = { at, isRead: event.outcome === 'read' };
      if (last?.kind === 'pages') Object.assign(last, { to: at, arrivals: [...last.arrivals, arrival] });
      else spans.push({ kind: 'pages', arrivals: [arrival], from: at, to: at });
    } else if (event.type === 'model') {
      const { purpose, model, insteadOf, usage, ms } = event;
      spans.push({ kind: 'model', purpose, model, insteadOf, usage, from: at - ms, to: at });
    } else if (event.type === 'wait') {
      const to = Math.max(at, Math.min(event.until, end));
      if (last?.kind === 'wait' && last.reason === event.reason && at <= last.to) last.to = to;
      else spans.push({ kind: 'wait', reason: event.reason, from: at, to });
    }
  }
  return spans.sort((a, b) => a.from - b.from);
}

function depthOf(id: string): number {
  return id.split('/').length - 1;
}
