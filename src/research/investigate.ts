import type { RunContext } from '../core/run-context.ts';
import { count } from '../core/words.ts';
import type { Model } from '../model/model.ts';
import type { SearchResult } from '../web/web.ts';
import { gather, type Round } from './gather.ts';
import type { Gatherer } from './gatherer.ts';
import type { Plan } from './plan.ts';
import { reflect, revise } from './reflect.ts';
import { followsLeads, newResearcher, type Researcher } from './researcher.ts';
import { searchNotes } from './search-notes.ts';
import type { Hear, Heard } from './steering.ts';

export interface Evidence {
  researchers: Researcher[];
  /** What the reader should know of the search. */
  notes: string[];
}

interface Means {
  gatherer: Gatherer;
  hear: Hear;
  model: Model | undefined;
}

/** Rounds of gathering and reflecting, until the depth's count is reached or nothing is left to look for. */
export async function investigate(
  planned: Heard,
  plan: Plan,
  { gatherer, hear, model }: Means,
  run: RunContext,
): Promise<Evidence> {
  const searches: SearchResult[] = [];
  const unread = new Set<string>();
  let round: Round = { number: 1, brief: planned, plan, researchers: staff(planned, plan) };
  for (;;) {
    const gathered = await gather(round, gatherer, run);
    searches.push(...gathered.searches);
    for (const note of gathered.unread) unread.add(note);

    const brief = await hear(`round:${round.number}`);
    const steered = brief.news.length > 0;
    round = { ...round, brief, researchers: gathered.researchers };
    // What the asker adds during the last round earns one more.
    if (!model || !brief.web || round.number >= plan.numbers.rounds + Number(steered)) break;
    const researchers = await lookAhead(round, steered, model, run);
    round = { ...round, number: round.number + 1, researchers };
    if (researchers.every(({ next }) => next.length === 0)) break;
  }
  return { researchers: round.researchers, notes: [...unread, ...searchNotes({ searches })] };
}

function staff({ depth }: Heard, { question, parts }: Plan): Researcher[] {
  if (depth !== 'deep' || parts.length === 0) return [newResearcher(question, parts)];
  return parts.map((part) => newResearcher(part.question, [part]));
}

/** The researchers, each with what it will look for next. */
async function lookAhead(round: Round, steered: boolean, model: Model, run: RunContext): Promise<Researcher[]> {
  const isCurious = (researcher: Researcher): boolean => steered || hasReason(researcher, round);
  if (!round.researchers.some(isCurious)) return round.researchers;

  const id = `reflect:${round.number}`;
  run.emit({ type: 'progress', id, state: 'running', label: 'Looking for gaps' });
  let researchers = await Promise.all(
    round.researchers.map((one) => (isCurious(one) ? reflect(one, round, model, run) : one)),
  );
  if (round.brief.depth === 'deep') researchers = await revise({ ...round, researchers }, model, run);
  const gaps = researchers.flatMap(({ next }) => next).length;
  const label = gaps > 0 ? `Found ${count(gaps, 'thing')} to follow up` : 'Found nothing more to look for';
  run.emit({ type: 'progress', id, state: 'done', label });
  return researchers;
}

function hasReason(researcher: Researcher, { number, brief }: Round): boolean {
  if (number > 1) return researcher.fresh.length > 0;
  return followsLeads(researcher, brief) || researcher.answered.slice(1).includes(false);
}
