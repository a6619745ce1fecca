import { SECOND } from '../../core/clock.ts';
import type { NamedFile } from '../../core/request.ts';
import { addUsage, noUsage } from '../../core/usage.ts';
import { clip, count } from '../../core/words.ts';
import { type Content, html } from '../../reports/formats/html/html.ts';
import { page } from '../../reports/formats/html/page.ts';
import type { Store } from '../../store/store.ts';
import { eventsOf } from '../journal.ts';
import type { Run } from '../run.ts';
import type { Clearance } from './clearance.ts';
import { drawClaims, drawPages, drawPassages } from './draw-evidence.ts';
import { bill, drawTimeline, duration, extentOf } from './draw-timeline.ts';
import { type Trace, traceOf } from './trace.ts';
import { TRACE_STYLES } from './trace-styles.ts';

const HEADING_LENGTH = 200;

const WHY_WITHHELD: Record<Clearance, string> = {
  asker: '',
  operator: 'They may hold personal facts.',
  colleague: 'Remembered facts, messages, earlier files and tool output are shown only to the person who asked.',
  visitor: "They may be the team's own, and people outside the team may be able to read this thread.",
};

/** "How I got this": one page that loads nothing and runs no script. */
export async function tracePage(store: Store, run: Run, clearance: Clearance): Promise<NamedFile> {
  const trace = traceOf(run, await eventsOf(store, run.id), clearance);
  const { question } = run.task;
  const sections = sectionsOf(trace);
  const body = [
    html`<header><p>How I got this</p><h1 dir="auto">${clip(question, HEADING_LENGTH)}</h1><p>${totals(trace)}</p><p><small>${origin(run, trace)}</small></p></header>\n`,
    question.length > HEADING_LENGTH &&
      html`<details><summary>The whole question</summary><p class="asked" dir="auto">${question}</p></details>\n`,
    [endingOf(run), withheldFrom(trace, clearance), ...trace.notes].map(
      (note) => note && html`<aside dir="auto">${note}</aside>\n`,
    ),
    sections.length > 2 && html`<nav>${sections.map(({ name }) => html`<a href="#${name}">${name}</a>`)}</nav>\n`,
    sections.map(({ name, tally, content }) => html`<h2 id="${name}">${name} <small>${tally}</small></h2>${content}`),
  ];
  const text = page({ title: `How I got this: ${clip(question, 80)}`, styles: TRACE_STYLES, body });
  return { name: `trace-${run.id}.html`, bytes: Buffer.from(text), contentType: 'text/html' };
}

function sectionsOf(trace: Trace): { name: string; tally?: string; content: Content }[] {
  const { checklist, plans, timeline, pages, passages, writings } = trace;
  const read = pages.filter(({ outcome }) => outcome === 'read');
  const verdicts = writings.flatMap(({ claims }) => claims.flatMap(({ verdict }) => verdict ?? []));
  const byVerdict = [...new Set(verdicts)].map((one) => `${verdicts.filter((each) => each === one).length} ${one}`);
  return [
    checklist.length + plans.length > 0 && { name: 'Plan', content: drawPlan(trace) },
    timeline.length > 0 && { name: 'Timeline', content: drawTimeline(timeline) },
    pages.length > 0 && { name: 'Pages', tally: `${read.length} of ${pages.length} read`, content: drawPages(trace) },
    passages.length > 0 && { name: 'Passages', tally: `${passages.length} chosen`, content: drawPassages(passages) },
    writings.length > 0 && {
      name: verdicts.length > 0 ? 'Claims' : 'Answer',
      tally: byVerdict.join(', '),
      content: drawClaims(writings),
    },
  ].filter((section) => section !== false);
}

function drawPlan({ checklist, plans }: Trace): Content {
  const items = checklist.map(({ label, isDone }) => html`<li>${isDone ? '✓' : '○'} <bdi>${label}</bdi></li>`);
  return [
    items.length > 0 && html`<ul class="checklist">${items}</ul>\n`,
    plans.map((parts, index) => [
      plans.length > 1 && html`<h3>Plan ${index + 1}</h3>`,
      html`<ol class="plan">${parts.map(
        ({ question, query }) => html`<li><bdi>${question}</bdi><small>Search: <q><bdi>${query}</bdi></q></small></li>`,
      )}</ol>\n`,
    ]),
  ];
}

function totals({ timeline }: Trace): string {
  const { from, to } = extentOf(timeline);
  const calls = timeline.flatMap((span) => (span.kind === 'model' ? [span.usage] : []));
  const spent = calls.length > 0 ? [count(calls.length, 'model call'), bill(calls.reduce(addUsage, noUsage))] : [];
  return [...(to > from ? [duration(to - from)] : []), ...spent].join(' · ');
}

function origin({ id, task, request, place, createdAt }: Run, { timeline: [first] }: Trace): string {
  const delay = first ? first.from - createdAt : 0;
  return [
    task.kind === 'research' && `Research, ${task.options.depth}`,
    place.platform !== 'terminal' && `Asked by ${request.author.name}`,
    `${new Date(createdAt).toISOString().slice(0, 16).replace('T', ' ')} UTC`,
    delay >= 2 * SECOND && `began ${duration(delay)} later`,
    `run ${id}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function endingOf({ ending }: Run): string | undefined {
  if (!ending) return 'This run has not ended. The page goes as far as its last saved step.';
  // The cause was saved for chat, with Markdown's signs escaped.
  if (ending.kind === 'failed') return `This run failed. ${ending.cause.replace(/\\([!-/:-@[-`{-~])/g, '$1')}`;
  if (ending.kind === 'stopped') return 'This run was stopped before it had finished.';
  return ending.kind === 'joined' ? 'This message was taken into the run before it.' : undefined;
}

function withheldFrom({ withheld }: Trace, clearance: Clearance): string | undefined {
  const amounts = Object.entries(withheld).flatMap(([what, amount]) => (amount > 0 ? [count(amount, what)] : []));
  return amounts[0] && `Withheld: ${amounts.join(', ')}. ${WHY_WITHHELD[clearance]}`;
}
