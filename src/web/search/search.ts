import { type Clock, DAY, MINUTE } from '../../core/clock.ts';
import { FootnoteError } from '../../core/errors.ts';
import type { Store } from '../../store/store.ts';
import { createCache } from '../cache.ts';
import type { Http } from '../http.ts';
import { shareInFlight } from '../waiting.ts';
import type { Query, SearchResult, Web } from '../web.ts';
import type { Backend, BackendQuery } from './backend.ts';
import { askChain } from './chain.ts';
import { createLink } from './link.ts';
import { clip, oneLine } from './text.ts';

const CACHE_TTL = 30 * MINUTE;
const QUERY_LENGTH = 500;
const PERIODS = [
  ['day', 1],
  ['week', 7],
  ['month', 31],
  ['year', 366],
] as const;

export function createSearch(
  backends: Backend[],
  { http, store, clock }: { http: Http; store: Store; clock: Clock },
): Web['search'] {
  const chain = backends.map((backend) => createLink(backend, http, clock));
  const cache = createCache<SearchResult>('searches', store, clock);
  const share = shareInFlight<SearchResult>();

  return async (asked, signal, emit = () => {}) => {
    const query = prepare(asked, clock.now());
    // A service would refuse such a query, and then be taken for broken.
    if (!/[\p{L}\p{N}]/u.test(query.text)) return { status: 'answered', hits: [], backend: 'none', lastResort: false };
    const key = JSON.stringify([backends.map(({ name }) => name), query]);
    return share(key, signal, async (signal) => {
      const cached = await cache.get(key);
      if (cached) return cached;
      const result = await askChain(chain, query, { signal, emit });
      // A poor result is not kept: the next try may do better.
      if (result.status === 'answered' && result.hits.length > 0 && !result.lastResort) {
        await cache.set(key, { ...result, warnings: undefined }, CACHE_TTL);
      }
      return result;
    });
  };
}

/** Leaves nothing in the query that a back end could not put in a request as it is. */
function prepare({ text, site, since, language }: Query, now: number): BackendQuery {
  const days = Math.floor((now - Date.parse(since ?? '')) / DAY);
  return {
    text: clip(oneLine(text), QUERY_LENGTH),
    site: site ? hostOf(site) : undefined,
    since: since || undefined,
    period: PERIODS.find(([, length]) => days <= length)?.[0],
    language: language?.toLowerCase().match(/^(?!und|mul)[a-z]{2,3}(?=$|[-_])/)?.[0],
  };
}

function hostOf(site: string): string {
  const host = URL.parse(`http://${site.trim().replace(/^(https?:\/\/|\*?\.)/i, '')}`)?.hostname;
  if (!host) throw new FootnoteError('The site to search is not a host name. Give one such as europa.eu.');
  return host;
}
