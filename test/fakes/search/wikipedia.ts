import { z } from 'zod';
import { escapeHtml, expectRoute, fakeService, type Script } from './service.ts';

const Parameters = z.strictObject({
  action: z.literal('query'),
  list: z.literal('search'),
  srsearch: z.string().min(1).max(300),
  srlimit: z.coerce.number().min(1).max(500),
  format: z.literal('json'),
});

/** Wikipedia names its articles by title, so the address of a scripted hit is not used. */
export function fakeWikipedia(script: Script = () => []) {
  return fakeService(script, {
    accept(exchange) {
      expectRoute(exchange, 'GET /w/api.php', { 'user-agent': /^\S+\/\S+ \(.*(https:\/\/|@).+\)/ });
      const parameters = Parameters.parse(Object.fromEntries(exchange.url.searchParams));
      return { query: parameters.srsearch, parameters };
    },
    answer({ json }, hits) {
      const search = hits.map(({ title = 'Untitled', excerpt, published }) => ({
        title,
        snippet: escapeHtml(excerpt).replace(/^\w+/, '<span class="searchmatch">$&</span>'),
        timestamp: published && `${published}T12:00:00Z`,
      }));
      json({ batchcomplete: '', query: { search } });
    },
    blocks: {
      rate: ({ json }) => json({}, 429, { 'retry-after': '30' }),
      busy: ({ json }) => json({ error: { code: 'cirrussearch-too-busy-error' } }),
    },
  });
}
