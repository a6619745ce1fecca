import { clip } from '../core/words.ts';
import type { Source } from '../reports/report.ts';
import { type Basis, type Exchange, recentExchanges } from './conversations.ts';
import type { Fact } from './facts.ts';
import { newestFacts, recallFacts, tokensOf } from './find-facts.ts';
import { giveaways } from './likeness.ts';
import { findReports, type PastReport } from './past-reports.ts';
import { usable, type Viewpoint } from './viewpoint.ts';
import type { Provenance } from './visibility.ts';
import { dayOf } from './wording.ts';

/** Something from memory that a model is given. */
export interface Recollection extends Pick<Basis, 'facts'> {
  /** What a footnote calls it. A recent exchange has none, and cannot be cited. */
  source?: Source;
  text: string;
  said: Provenance;
  /** It was found for the question, and did not merely fit in. */
  isRelevant: boolean;
}

/** A passage's number, and the line that names its source. */
const OVERHEAD = 22;
const REPORTS = 2;

const KINDS = { personal: 'Personal', channel: 'Channel', team: 'Team' };

/** The facts that bear on the query, and in up to `unasked` of the tokens that are left, the newest others. */
export async function factsFor(
  query: string,
  { tokens, unasked }: Record<'tokens' | 'unasked', number>,
  view: Viewpoint,
): Promise<Recollection[]> {
  const relevant = await recallFacts(query, { tokens, overhead: OVERHEAD }, view);
  const spare = { tokens: Math.min(unasked, tokens - tokensOf(relevant, OVERHEAD)), overhead: OVERHEAD };
  return [...relevant, ...(await newestFacts(spare, relevant, view))].map((fact) => ({
    ...fromFact(fact, view),
    isRelevant: relevant.includes(fact),
  }));
}

function fromFact({ id, text, author, savedAt, said }: Fact, { place }: Viewpoint): Omit<Recollection, 'isRelevant'> {
  const isOpen = [said.place, place].every(({ audience }) => audience.kind === 'public');
  const searchable = said.scope === 'team' || (said.scope === 'channel' && isOpen);
  const title = `${KINDS[said.scope]} fact from ${clip(author, 24)}, ${dayOf(savedAt)}`;
  return { source: { kind: 'fact', title }, text, said, facts: [{ id, text, searchable }] };
}

export async function reportsFor(query: string, length: number, view: Viewpoint): Promise<Recollection[]> {
  const reports = await findReports(query, 0.6, view);
  return reports.slice(0, REPORTS).map((report) => fromReport(report, length, view));
}

export function fromReport(report: PastReport, length: number, { link }: Viewpoint): Recollection {
  const { title, summary, at, said, facts } = report;
  const source = {
    kind: 'message',
    title: `Earlier report: ${title}`,
    url: link?.(said.place),
    published: dayOf(at),
  } as const;
  return { source, text: clip(summary, length), said, facts, isRelevant: true };
}

/** The latest question and answer of the channel's other threads, oldest first. */
export async function recentIn(
  view: Viewpoint,
  { count, length }: Record<'count' | 'length', number>,
): Promise<Recollection[]> {
  const exchanges = await recentExchanges(view.store, view.place, view.now);
  const allowed = await usable(exchanges, ({ said }) => said, view);
  return allowed.slice(-count).map((exchange) => ({
    ...fromExchange(exchange),
    text: `${exchange.said.author.name}: ${clip(exchange.question, length * 0.6)}\nFootnote: ${clip(exchange.answer, length)}`,
  }));
}

function fromExchange({ answer, said, facts }: Exchange): Recollection {
  return { text: answer, said, facts, isRelevant: false };
}

/**
 * What an answer was made from: whatever it quotes or echoes, and all that was found for its question but the team's
 * facts, which are at hand for most questions. It rests on all that the `earlier` answers of its conversation did.
 */
export function basisOf(answer: string, question: string, given: Recollection[], earlier: Exchange[]): Basis {
  const isEchoed = ({ text }: { text: string }): boolean => giveaways(answer, [text], question).length > 0;
  const used = given.filter((item) => (item.isRelevant && item.said.scope !== 'team') || isEchoed(item));
  const sources = [
    ...used.flatMap(({ said: { drewOn = [], ...own } }) => [own, ...drewOn]),
    ...earlier.flatMap(({ said }) => said.drewOn ?? []),
  ];
  const facts = [...used.flatMap((item) => item.facts), ...earlier.flatMap((item) => item.facts).filter(isEchoed)];
  // A thread makes no difference to where something may go.
  const limits = sources.map((said) => ({ ...said, place: { ...said.place, thread: undefined } }));
  return { drewOn: distinct(limits), facts: distinct(facts) };
}

function distinct<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
