import { finalSteps } from '../../chat/steps.ts';
import { claimsOf } from '../../reports/claims.ts';
import type { Findings, Source, Verdict } from '../../reports/report.ts';
import type { Passage } from '../../research/passages.ts';
import type { TimedEvent } from '../journal.ts';
import { type Run, reportOf } from '../run.ts';
import type { Clearance } from './clearance.ts';
import { type Span, timelineOf } from './timeline.ts';

export interface TracedClaim {
  text: string;
  verdict?: Verdict;
  quotes: { text: string; source: Source }[];
}

/** All that one reader is shown of a run's work. The page gets no events, so it cannot show more. */
export interface Trace {
  timeline: Span[];
  /** The agent's plan. */
  checklist: { label: string; isDone: boolean }[];
  /** A plan that was revised is here twice. */
  plans: { question: string; query: string }[][];
  pages: Extract<TimedEvent, { type: 'page' }>[];
  passages: Passage[];
  /** The answer, then the reports that were made for it. */
  writings: { title: string; claims: TracedClaim[] }[];
  notes: string[];
  withheld: { plan: number; page: number; passage: number; claim: number; quote: number };
}

export function traceOf(run: Run, events: TimedEvent[], clearance: Clearance): Trace {
  const withheld = { plan: 0, page: 0, passage: 0, claim: 0, quote: 0 };
  function keep<T>(what: keyof typeof withheld, items: T[], isAllowed: (item: T) => boolean): T[] {
    const kept = items.filter(isAllowed);
    withheld[what] += items.length - kept.length;
    return kept;
  }

  const evidence = events.findLast((event) => event.type === 'passages')?.passages ?? [];
  // The agent may cite the question, which heads the page already.
  const passages = evidence.filter(({ source, text }) => source.kind !== 'message' || text !== run.task.question);
  const report = reportOf(run);
  const reports = [...(report ? [report] : []), ...(run.ending?.kind === 'answered' ? run.ending.reports : [])];
  const sources = [...passages.map(({ source }) => source), ...reports.flatMap((each) => each.sources)];
  // In a DM the model may be told any of its owner's facts, cited or not.
  const mayHoldFacts = run.place.audience.kind === 'direct' || sources.some(({ kind }) => kind === 'fact');
  const maySee = sourceRule(run, passages, clearance, mayHoldFacts);
  // The operator is not in the thread, where the agent's plan and the notes stand. Either may retell a fact.
  const showsAsides = clearance !== 'operator' || !mayHoldFacts;

  function writingOf(writing: Findings): Trace['writings'][0] {
    // The thread has these as files, quotes and all.
    const isPosted = clearance !== 'operator' && (writing !== report || run.task.kind === 'research');
    // The operator is not in the thread, and a sentence that rests on no other source may retell a fact.
    const mayRead = ({ quotes }: TracedClaim): boolean =>
      clearance !== 'operator' || !mayHoldFacts || (quotes.length > 0 && quotes.every(({ source }) => maySee(source)));
    const claims = keep('claim', claimsIn(writing), mayRead).map((claim) => ({
      ...claim,
      quotes: keep('quote', claim.quotes, ({ source }) => maySee(source) || (isPosted && source.kind !== 'fact')),
    }));
    return { title: writing.title, claims };
  }

  const plans = events.flatMap((event) => (event.type === 'plan' && event.parts.length > 0 ? [event.parts] : []));
  const pages = events.filter((event) => event.type === 'page');
  return {
    timeline: timelineOf(events),
    checklist: finalSteps(events, run.ending?.kind === 'answered')
      .filter(({ id }) => showsAsides && id.startsWith('checklist:'))
      .map(({ label, state }) => ({ label, isDone: state === 'done' })),
    plans: keep('plan', unique(plans, JSON.stringify), () => clearance !== 'visitor'),
    pages: keep(
      'page',
      unique(pages, ({ url, outcome }) => `${outcome} ${url}`),
      ({ url }) => maySee({ kind: 'page', title: '', url }),
    ),
    passages: keep('passage', passages, ({ source }) => maySee(source)),
    writings: reports.map(writingOf).filter(({ claims }) => claims.length > 0),
    notes: (showsAsides && report?.notes) || [],
    withheld,
  };
}

/** A passage does not say whose fact it is, nor whether its page is on the intranet, so each counts as the stricter. */
function sourceRule(
  { request }: Run,
  passages: Passage[],
  clearance: Clearance,
  mayHoldFacts: boolean,
): (source: Source) => boolean {
  const facts = passages.filter(({ source }) => source.kind === 'fact');
  const attached = [...request.files, ...(request.about?.files ?? [])].map(({ name }) => name);
  return ({ kind, title, url }) => {
    if (clearance === 'asker') return true;
    if (clearance === 'visitor' || kind === 'fact') return false;
    // A remembered address may be all that it takes to open a private document.
    if (kind === 'page') return !facts.some(({ text }) => url && text.includes(url));
    if (kind === 'file' && (title.startsWith('knowledge/') || attached.includes(title))) return true;
    // What is left is messages, other files, and output into which the model may have copied a fact.
    return clearance === 'operator' && !mayHoldFacts;
  };
}

function claimsIn({ sections, sources, leftOut }: Findings): TracedClaim[] {
  const blocks = sections.flatMap((section) => section.blocks);
  const kept = blocks.flatMap((block) =>
    claimsOf([{ depth: 2, blocks: [block] }]).map(({ text, verdict, citations }) => {
      const quotes = citations.flatMap(({ source: number, quote }) => {
        const source = sources[number - 1];
        return source && quote ? [{ text: quote, source }] : [];
      });
      // Under a fact check's "Contradicted", a quotation that read "confirmed" would mislead.
      const isQuotation = block.type === 'quote' && quotes.some((quote) => quote.text.includes(text));
      return { text, verdict: isQuotation ? undefined : verdict, quotes };
    }),
  );
  return [...kept, ...leftOut.map((text) => ({ text, verdict: 'unconfirmed' as const, quotes: [] }))];
}

function unique<T>(items: T[], keyOf: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}
