import { SECOND } from '../../core/clock.ts';
import type { Usage } from '../../core/usage.ts';
import { count } from '../../core/words.ts';
import { type Content, html } from '../../reports/formats/html/html.ts';
import type { Span } from './timeline.ts';

const PURPOSES: Partial<Record<string, string>> = {
  plan: 'plan the research',
  reflect: 'look for gaps',
  revise: 'revise the plan',
  judge: 'judge claims',
  weigh: 'weigh the evidence',
  agent: 'choose the next step',
  section: 'read a section',
};

const UNFINISHED = { pending: 'not begun', running: 'did not end', failed: 'failed', done: '' };

/** A row for each span, with a bar on one scale, so that what overlapped stands one above the other. */
export function drawTimeline(spans: Span[]): Content {
  const { from: start, to: end } = extentOf(spans);
  const percent = (ms: number): string => `${((100 * ms) / Math.max(1, end - start)).toFixed(2)}%`;
  const bar = (from: number, to: number, look = ''): Content =>
    html`<i class="${look}" style="left:${percent(from - start)};width:${percent(to - from)}"></i>`;

  const rows = spans.map((span) => {
    const { kind, from, to } = span;
    const bars =
      kind === 'pages'
        ? span.arrivals.map(({ at, isRead }) => bar(at, at, isRead ? '' : 'amiss'))
        : bar(from, to, kind === 'step' && span.state !== 'done' ? 'amiss' : '');
    const time =
      kind === 'pages' || from === to ? html`<small>at ${duration(from - start)}</small>` : duration(to - from);
    const depth = 'depth' in span ? span.depth : depthAmong(spans, span);
    return html`<li class="${kind}"><div style="--depth:${depth}">${describe(span)}</div><div class="track">${bars}</div><div class="time">${time}</div></li>\n`;
  });
  const ticks = [0, 0.5, 1].map((share) => html`<span>${share && duration(share * (end - start))}</span>`);
  return html`<div class="axis" aria-hidden="true"><div>${ticks}</div></div><ol class="timeline">${rows}</ol>\n`;
}

/** A model call, a wait or a page does not name its step, so it stands under those that were going on. */
function depthAmong(spans: Span[], { kind, from, to }: Span): number {
  const moment = kind === 'pages' ? from : (from + to) / 2;
  const around = spans.map((span) =>
    span.kind === 'step' && span.from <= moment && moment <= span.to ? span.depth + 1 : 0,
  );
  return Math.max(...around);
}

function describe(span: Span): Content {
  switch (span.kind) {
    case 'step':
      return html`<bdi>${span.label}</bdi>${span.state !== 'done' && html` <span class="label">${UNFINISHED[span.state]}</span>`}`;
    case 'search':
      return html`Search: <q><bdi>${span.query}</bdi></q>`;
    case 'pages': {
      const read = span.arrivals.filter(({ isRead }) => isRead).length;
      const skipped = span.arrivals.length - read;
      return [read && `${count(read, 'page')} read`, skipped && `${count(skipped, 'page')} skipped`]
        .filter(Boolean)
        .join(', ');
    }
    case 'model': {
      const { purpose, model, insteadOf, usage } = span;
      return html`Model: ${PURPOSES[purpose] ?? purpose}<small>${model}${insteadOf && `, in place of ${insteadOf}`} · ${bill(usage)}</small>`;
    }
    case 'wait':
      return `Waited for ${span.reason}`;
  }
}

export function extentOf(spans: Span[]): { from: number; to: number } {
  const from = spans[0]?.from ?? 0;
  return { from, to: spans.reduce((latest, { to }) => Math.max(latest, to), from) };
}

/** Such as `1,204 tokens in, 310 out · $0.00037`. */
export function bill({ inputTokens, outputTokens, costUsd }: Usage): string {
  const cost = costUsd > 0 ? ` · $${costUsd.toLocaleString('en', { maximumSignificantDigits: 2 })}` : '';
  return `${count(inputTokens, 'token')} in, ${outputTokens.toLocaleString('en')} out${cost}`;
}

export function duration(ms: number): string {
  if (ms < SECOND) return `${Math.round(ms)} ms`;
  const seconds = ms / SECOND;
  return seconds < 120 ? `${seconds.toFixed(1)} s` : `${(seconds / 60).toFixed(1)} min`;
}
