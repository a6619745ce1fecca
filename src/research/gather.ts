import { FootnoteError } from '../core/errors.ts';
import type { RunContext } from '../core/run-context.ts';
import { addressesIn, count } from '../core/words.ts';
import type { Brief, Material } from './brief.ts';
import { NUMBERS } from './depths.ts';
import type { Gatherer, Tally } from './gatherer.ts';
import { type Selection, selectPassages } from './passages.ts';
import { type Plan, rankingQueries } from './plan.ts';

export interface Evidence extends Selection {
  /** What the reader should know of the search. */
  notes: string[];
  /** The finished line of the progress message. */
  summary: string;
}

const MAX_GIVEN_ADDRESSES = 5;
const PAGES_FOR_THE_QUESTION = 5;

/** Starts what needs no plan: the addresses in the question and, when it stands alone, its own search. */
export function startGathering(brief: Brief, gatherer: Gatherer): void {
  for (const url of addressesIn(brief.question).slice(0, MAX_GIVEN_ADDRESSES)) gatherer.open(url);
  if (brief.conversation.length === 0) searchQuestion(brief.question, gatherer);
}

export async function gather(brief: Brief, plan: Plan, gatherer: Gatherer, run: RunContext): Promise<Evidence> {
  const { pagesPerQuery, evidence } = NUMBERS[brief.depth];
  const select = (found: Material[]): Selection =>
    selectPassages([...brief.material, ...found], rankingQueries(plan), evidence);
  if (!brief.web) return { ...select([]), notes: [], summary: `Read ${count(brief.material.length, 'file')}` };

  run.emit({ type: 'progress', id: 'gather', state: 'running', label: 'Searching and reading' });
  startGathering(brief, gatherer);
  for (const { query } of plan.parts) gatherer.search(query, pagesPerQuery, plan.language);
  if (plan.parts.length === 0) searchQuestion(plan.question, gatherer, plan.language);

  // An excerpt always echoes its query, so only pages that were really read can be enough.
  const whole = (): Material[] => gatherer.material().filter(({ source }) => !source.excerptOnly);
  await gatherer.settle(() => select(whole()).answered.every(Boolean));

  const found = gatherer.material();
  const tally = gatherer.tally();
  const blocked = whyBlocked(tally);
  if (blocked && found.length + brief.material.length === 0) {
    throw new FootnoteError(`${blocked.cause} ${blocked.cure}`);
  }
  return {
    ...select(found),
    notes: [...tally.unread, ...(blocked ? [`${blocked.cause} This rests only on what I was given.`] : gaps(tally))],
    summary: `Searched ${count(tally.searches.length, 'way')}, read ${tally.pagesRead} of ${count(tally.pagesTried, 'page')}`,
  };
}

/** Addresses are opened, not searched for: one may be private, or carry a token. */
function searchQuestion(question: string, gatherer: Gatherer, language?: string): void {
  const words = question.replace(/https?:\/\/\S+/gi, '').replace(/\s+/g, ' ');
  if (/[\p{L}\p{N}]/u.test(words)) gatherer.search(words, PAGES_FOR_THE_QUESTION, language);
}

function whyBlocked({ searches }: Tally): { cause: string; cure: string } | undefined {
  const blocked = searches.filter((result) => result.status === 'blocked');
  if (blocked.length === 0 || blocked.length < searches.length) return undefined;
  if (blocked.every(({ offline }) => offline)) {
    return {
      cause: 'I could not reach any search service.',
      cure: 'Check the network, or give me files to work from (--context PATH in the terminal).',
    };
  }
  const reasons = new Map(blocked.flatMap(({ failures }) => failures).map(({ backend, reason }) => [backend, reason]));
  return {
    cause: `No search service would answer (${[...reasons].map((pair) => pair.join(': ')).join('; ')}).`,
    cure: 'Try again later, or set a search key such as TAVILY_API_KEY.',
  };
}

function gaps({ searches }: Tally): string[] {
  const answered = searches.filter((result) => result.status === 'answered');
  const fruitful = answered.filter(({ hits }) => hits.length > 0);
  const failed = searches.length - answered.length;
  return [
    failed > 0 && `${failed} of ${searches.length} searches got no answer, so something may be missing.`,
    fruitful.length > 0 &&
      fruitful.every(({ lastResort }) => lastResort) &&
      'Only Wikipedia answered my searches, so recent and specialist sources are missing.',
  ].filter((note) => note !== false);
}
