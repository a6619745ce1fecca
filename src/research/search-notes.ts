import { FootnoteError } from '../core/errors.ts';
import type { SearchResult } from '../web/web.ts';

interface Searched {
  searches: SearchResult[];
}

/** Set when no search at all got an answer. */
export function blockedError({ searches }: Searched): FootnoteError | undefined {
  const blocked = whyBlocked(searches);
  return blocked && new FootnoteError(`${blocked.cause} ${blocked.cure}`);
}

/** What the reader should know of the search. */
export function searchNotes({ searches }: Searched): string[] {
  const blocked = whyBlocked(searches);
  if (blocked) return [`${blocked.cause} This rests only on what I was given.`];

  const answered = searches.filter((result) => result.status === 'answered');
  const fruitful = answered.filter(({ hits }) => hits.length > 0);
  const failed = searches.length - answered.length;
  return [
    failed > 0 && `${failed} of ${searches.length} searches got no answer, so something may be missing.`,
    fruitful.length > 0 &&
      fruitful.every(({ lastResort }) => lastResort) &&
      'Only Wikipedia answered my searches, so recent and specialist sources are missing.',
    ...new Set(answered.flatMap(({ warnings = [] }) => warnings)),
  ].filter((note) => note !== false);
}

function whyBlocked(searches: SearchResult[]): { cause: string; cure: string } | undefined {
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
