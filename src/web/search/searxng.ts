import { unescape as percentDecode } from 'node:querystring';
import { z } from 'zod';
import { SECOND } from '../../core/clock.ts';
import { FootnoteError } from '../../core/errors.ts';
import { type Backend, endpoint, parseJson, SearchFailure, textOf } from './backend.ts';
import { withoutBangs, withSite } from './text.ts';

const text = z.string().nullish();
const Results = z.object({
  results: z.array(z.object({ url: text, title: text, content: text, publishedDate: text })),
  unresponsive_engines: z.array(z.unknown()).default([]),
});

export function searxng(address: string): Backend {
  const base = URL.parse(address);
  if (!base || !/^https?:$/.test(base.protocol)) {
    throw new FootnoteError('SEARXNG_URL is not a web address. Set it to one such as http://localhost:8080.');
  }
  const login = base.username && Buffer.from(percentDecode(`${base.username}:${base.password}`)).toString('base64');
  const headers: Record<string, string> = login ? { authorization: `Basic ${login}` } : {};
  const root = base.origin + base.pathname.replace(/\/search\/?$/, '');

  return {
    name: 'searxng',
    async search(query, ask) {
      const url = endpoint(root, '/search', {
        q: withSite({ ...query, text: withoutBangs(query.text) }, 500),
        format: 'json',
        language: query.language,
        time_range: query.period === 'week' ? 'month' : query.period,
      });
      const reply = await ask(url, { headers });
      if (reply.status === 403) {
        throw new SearchFailure('settings', 'JSON is switched off; add json to search.formats in its settings.yml');
      }
      if ([301, 302, 307, 308, 401, 404].includes(reply.status)) {
        throw new SearchFailure('settings', `no search at that address (HTTP ${reply.status}); check SEARXNG_URL`);
      }
      const { results, unresponsive_engines } = parseJson(textOf(reply), Results);
      if (results.length === 0 && unresponsive_engines.length > 0) {
        // Some engine is down most of the time, and the query may just be narrow, so the rest is short.
        throw new SearchFailure('faulty', 'its engines are blocked or did not answer', 5 * SECOND);
      }
      return results.map((hit) => ({ ...hit, url: hit.url ?? '', excerpt: hit.content, published: hit.publishedDate }));
    },
  };
}
