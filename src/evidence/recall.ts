import { countTokens } from '../model/tokens.ts';
import { top } from './bm25.ts';
import { createIndex, type Hit, type SearchIndex } from './search-index.ts';
import { MONTHS } from './terms.ts';

export interface Fact {
  id: string;
  text: string;
  /** A name as people would write it in a question. */
  author: string;
  /** Milliseconds since 1970. */
  savedAt: number;
}

export interface RecallOptions<Saved> {
  tokens: number;
  /** A fact that this refuses has no effect on the result. */
  allow?(fact: Saved): boolean;
  /** Tokens that a prompt spends around a fact's text. */
  overhead?(fact: Saved): number;
}

// What a fact gains from the best match among those saved around it, and how that fades with each fact between them.
const FROM_EARLIER = 0.65;
const FROM_LATER = 0.5;
const FADE = 0.85;
const REACH = 4;
const FURTHER_MATCHES = 0.25;
/** A fact that follows a question is probably its answer, and tells more than the question does. */
const REPLY = 1.4;
const QUESTION = 0.85;
/** For a fact by someone whom the query names, or one that starts with such a name. */
const NAMED = 1.8;
/** People ask about what happened, and a fact that tells of it says when. */
const EVENT = 1.35;
const TELLS_WHEN = /\b(?:yesterday|today|tomorrow|last|next|ago|recently|just)\b/i;
/** Above 1, so that the neighbours of a good match beat the many weak ones. */
const CONTRAST = 1.4;
/** A long fact takes the room of several short ones. */
const BREVITY = 0.3;
const SITTING_MS = 60 * 60_000;
const SHORTLIST = 500;
const MAX_MISFITS = 10;

/** Add facts in the order in which they were saved. */
export function createFactIndex<Saved extends Fact>(): SearchIndex<Saved> {
  return createIndex(({ text, author, savedAt }) => ({
    // A fact that gives a year has dated itself.
    text: /\b(?:19|20)\d\d\b/.test(text) ? text : `${text}\n${dayOf(savedAt)}`,
    title: author,
  }));
}

function dayOf(time: number): string {
  const date = new Date(time);
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

/** The facts that bear on the query and fit the budget, best first. */
export function recall<Saved extends Fact>(
  index: SearchIndex<Saved>,
  query: string,
  { tokens, allow, overhead }: RecallOptions<Saved>,
): Saved[] {
  const hits = index.scoreAll(query, allow);
  const scores = hits.map(({ score }) => score && score ** CONTRAST);
  const names = new Set(query.match(/\p{Lu}\p{L}+/gu));
  const credited = new Float64Array(hits.length).map(
    (_, at) =>
      (scores[at] as number) + credit(hits, scores, at, -1) * FROM_EARLIER + credit(hits, scores, at, 1) * FROM_LATER,
  );
  // Reversed, so that the newest of equals comes first.
  const ranked = top(credited.reverse(), Math.max(tokens / 2, SHORTLIST))
    .map((at) => {
      const { item } = hits[hits.length - 1 - at] as Hit<Saved>;
      return { item, score: ((credited[at] as number) * prior(item, names)) / item.text.length ** BREVITY };
    })
    .sort((a, b) => b.score - a.score);

  const chosen: Saved[] = [];
  let left = tokens;
  let misfits = 0;
  for (const { item } of ranked) {
    const cost = countTokens(item.text) + (overhead?.(item) ?? 0);
    if (cost <= left) {
      chosen.push(item);
      left -= cost;
    } else if (++misfits > MAX_MISFITS) break;
  }
  return chosen;
}

function prior({ text, author }: Fact, names: Set<string>): number {
  const isNamed = [author, text].some((words) => names.has(/\p{L}+/u.exec(words)?.[0] ?? ''));
  return (isNamed ? NAMED : 1) * (text.endsWith('?') ? QUESTION : 1) * (TELLS_WHEN.test(text) ? EVENT : 1);
}

/** Facts saved in one sitting explain one another: "it starts in February" follows the fact that names the fiscal year. */
function credit(hits: Hit<Fact>[], scores: number[], at: number, direction: 1 | -1): number {
  const savedAt = hits[at]?.item.savedAt ?? 0;
  let best = 0;
  for (let step = 1, share = 1; step <= REACH; step++, share *= FADE) {
    const neighbour = hits[at + step * direction];
    if (!neighbour || Math.abs(neighbour.item.savedAt - savedAt) > SITTING_MS) break;
    const score = (scores[at + step * direction] as number) * share;
    const isAsking = score > 0 && step * direction === -1 && neighbour.item.text.includes('?');
    best = Math.max(best, isAsking ? score * REPLY : score) + FURTHER_MATCHES * Math.min(best, score);
  }
  return best;
}
