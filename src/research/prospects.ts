import { terms } from '../evidence/terms.ts';
import type { Hit } from '../web/web.ts';

/** A search result, before its page is in. */
export interface Prospect {
  url: string;
  /** The share of the query's words that its title and excerpt hold. Without an excerpt it cannot be told. */
  match?: number;
}

/** A result promises little with less than this share of the best match. Any higher, and answers get lost. */
const NEAR = 0.6;
const CLEAR_LEAD = 0.2;

export function prospectsOf(query: string, hits: Hit[]): Prospect[] {
  const words = [...new Set(terms(query))];
  return hits.map(({ url, title, excerpt }) => {
    const held = new Set(terms(`${title} ${excerpt}`));
    return { url, match: excerpt ? words.filter((word) => held.has(word)).length / (words.length || 1) : undefined };
  });
}

/** Whether this result of a search may be about as good as its best. */
export function isPromising(url: string, results: Prospect[]): boolean {
  return results.some((result) => result.url === url && (result.match ?? 1) >= NEAR * bestOf(results));
}

/** Whether this result of a search is clearly better than all of those that have been read. */
export function outdoes(url: string, results: Prospect[], isRead: (url: string) => boolean): boolean {
  const inHand = bestOf(results.filter((result) => isRead(result.url)));
  return results.some((result) => result.url === url && (result.match ?? 0) > inHand + CLEAR_LEAD);
}

function bestOf(results: Prospect[]): number {
  return Math.max(0, ...results.map(({ match = 0 }) => match));
}
