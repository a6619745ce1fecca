import { countTokens } from '../model/tokens.ts';
import { createIndex, type Hit, type SearchIndex } from './search-index.ts';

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

const FROM_EARLIER = 0.5;
const FROM_LATER = 0.3;
const FADE = 0.6;
const REACH = 4;
const SUBJECT = 1.5;
const SITTING_MS = 60 * 60_000;
const MAX_MISFITS = 10;

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

/** Add facts in the order in which they were saved. */
export function createFactIndex<Saved extends Fact>(): SearchIndex<Saved> {
  return createIndex(({ text, author, savedAt }) => {
    const date = new Date(savedAt);
    return {
      text: `${text}\n${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`,
      title: author,
    };
  });
}

/** The facts that bear on the query and fit the budget, best first. */
export function recall<Saved extends Fact>(
  index: SearchIndex<Saved>,
  query: string,
  { tokens, allow, overhead }: RecallOptions<Saved>,
): Saved[] {
  const hits = index.scoreAll(query, allow);
  const names = new Set(query.match(/\p{Lu}\p{L}+/gu));
  const isNamed = (text: string): boolean => names.has(/\p{L}+/u.exec(text)?.[0] ?? '');
  const ranked = hits
    .map(({ item, score }, at) => ({
      item,
      score: score + credit(hits, at, -1) * FROM_EARLIER + credit(hits, at, 1) * FROM_LATER,
    }))
    .filter(({ score }) => score > 0)
    .map(({ item, score }) => ({ item, score: isNamed(item.author) || isNamed(item.text) ? score * SUBJECT : score }))
    .reverse()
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

/** Facts saved in one sitting explain one another: "it starts in February" follows the fact that names the fiscal year. */
function credit(hits: Hit<Fact>[], at: number, direction: 1 | -1): number {
  const savedAt = hits[at]?.item.savedAt ?? 0;
  let best = 0;
  for (let step = 1, share = 1; step <= REACH; step++, share *= FADE) {
    const neighbour = hits[at + step * direction];
    if (!neighbour || Math.abs(neighbour.item.savedAt - savedAt) > SITTING_MS) break;
    best = Math.max(best, neighbour.score * share);
  }
  return best;
}
