import { isDeepStrictEqual } from 'node:util';
import type { RunContext } from '../core/run-context.ts';
import { addressesIn, count } from '../core/words.ts';
import { narrow } from '../evidence/narrow.ts';
import type { SearchResult } from '../web/web.ts';
import type { Material } from './brief.ts';
import type { Gatherer } from './gatherer.ts';
import { type Passage, sourceKey } from './passages.ts';
import type { Plan } from './plan.ts';
import { hasEnough, pooled, queriesOf, type Researcher, reselect } from './researcher.ts';
import { blockedError } from './search-notes.ts';
import { judgeSources } from './sources.ts';
import type { Heard } from './steering.ts';

/** One round of searching, reading and choosing. */
export interface Round {
  /** From 1. */
  number: number;
  brief: Heard;
  plan: Plan;
  researchers: Researcher[];
}

export interface Gathered {
  researchers: Researcher[];
  searches: SearchResult[];
  /** Addresses that the asker gave and that could not be read, each with the cause. */
  unread: string[];
}

const MAX_GIVEN_ADDRESSES = 5;
const MAX_EARLIER_ADDRESSES = 20;
const PAGES_FOR_THE_QUESTION = 5;

/** Starts what needs no plan: the addresses that are known already and, when the question stands alone, its search. */
export function startGathering(brief: Heard, gatherer: Gatherer): void {
  if (!brief.web) return;
  for (const url of addressesIn(brief.question).slice(0, MAX_GIVEN_ADDRESSES)) gatherer.open(url);
  for (const url of brief.earlier?.addresses.slice(0, MAX_EARLIER_ADDRESSES) ?? []) gatherer.reopen(url);
  if (brief.conversation.length === 0 && brief.said.length === 0) searchQuestion(brief.question, gatherer);
}

/** A round as one saved step and one line of progress. */
export async function gather(round: Round, gatherer: Gatherer, run: RunContext): Promise<Gathered> {
  const id = round.number === 1 ? 'gather' : `gather:${round.number}`;
  const show = (state: 'running' | 'done', label: string): void =>
    run.emit({ type: 'progress', id, state, label: round.number === 1 ? label : `Round ${round.number}: ${label}` });

  const { summary, ...gathered } = await run.step(id, async () => {
    if (round.brief.web) show('running', 'Searching and reading');
    const found = round.brief.web ? await search(round, id, gatherer) : await chooseFromMaterial(round);
    run.emit({ type: 'passages', passages: pooled(found.researchers) });
    return found;
  });
  show('done', summary);
  return gathered;
}

type Summarised = Gathered & { summary: string };

async function chooseFromMaterial(round: Round): Promise<Summarised> {
  const researchers = await choose(round, []);
  const passages = pooled(researchers);
  const sources = new Set(passages.map(({ source }) => sourceKey(source)));
  const summary = `Chose ${count(passages.length, 'passage')} from ${count(sources.size, 'source')}`;
  return { researchers, searches: [], unread: [], summary };
}

async function search(round: Round, step: string, gatherer: Gatherer): Promise<Summarised> {
  const { number, brief, plan } = round;
  // The first round began while the plan was being made.
  const before = number === 1 ? { searches: [], pagesRead: 0, pagesTried: 0 } : gatherer.tally();
  if (number === 1) startGathering(brief, gatherer);
  if (number === 1 && plan.parts.length === 0) searchQuestion(plan.question, gatherer, plan.language);
  for (const { query } of round.researchers.flatMap(({ next }) => next)) {
    gatherer.search(query, plan.numbers.pagesPerQuery, plan.language, step);
  }

  const isPublic = ({ source }: Passage): boolean => source.url !== undefined && gatherer.isListed(source.url);
  let last: { found: Material[]; chosen: Researcher[] } | undefined;
  /** The choice that shows that there is enough is most often the final one. */
  async function chooseFrom(found: Material[]): Promise<Researcher[]> {
    if (!last || !isDeepStrictEqual(found, last.found)) last = { found, chosen: await choose(round, found, isPublic) };
    return last.chosen;
  }
  const main = round.researchers.map(({ question, next }) => next[0]?.query ?? wordsToSearch(question));
  await gatherer.settle(main, async () => (await chooseFrom(gatherer.material())).every(hasEnough));

  const found = gatherer.material();
  const tally = gatherer.tally();
  const searches = tally.searches.slice(before.searches.length);
  const blocked = blockedError({ searches });
  if (number === 1 && blocked && found.length + brief.material.length === 0) throw blocked;
  const tried = tally.pagesTried - before.pagesTried;
  const read =
    tried > 0 ? `read ${tally.pagesRead - before.pagesRead} of ${count(tried, 'page')}` : 'found no new page';
  return {
    researchers: await chooseFrom(found),
    // These are saved, and one hit is enough to show that a search bore fruit.
    searches: searches.map((result) => ('hits' in result ? { ...result, hits: result.hits.slice(0, 1) } : result)),
    unread: tally.unread,
    summary: `Searched ${count(searches.length, 'way')}, ${read}`,
  };
}

async function choose(
  { brief, plan, researchers }: Round,
  found: Material[],
  isPublic: (passage: Passage) => boolean = () => false,
): Promise<Researcher[]> {
  const chosen: Researcher[] = [];
  for (const researcher of researchers) {
    if (researcher.next.length === 0 && researcher.answered.length > 0) {
      chosen.push({ ...researcher, fresh: [] });
      continue;
    }
    const narrowed = await narrow([...brief.material, ...found], queriesOf(researcher));
    const material = judgeSources(narrowed, plan.question, brief.date);
    chosen.push(reselect(researcher, material, plan.numbers.evidence, isPublic));
  }
  return chosen;
}

function searchQuestion(question: string, gatherer: Gatherer, language?: string): void {
  const words = wordsToSearch(question);
  if (/[\p{L}\p{N}]/u.test(words)) gatherer.search(words, PAGES_FOR_THE_QUESTION, language);
}

/** Addresses are opened, not searched for: one may be private, or carry a token. */
function wordsToSearch(question: string): string {
  return question.replace(/https?:\/\/\S+/gi, '').replace(/\s+/g, ' ');
}
