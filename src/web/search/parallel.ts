import { z } from 'zod';
import { type Backend, parseJson } from './backend.ts';
import { callTool } from './mcp.ts';
import { withSite } from './text.ts';

const Results = z.object({
  results: z.array(
    z.object({
      url: z.string(),
      title: z.string().nullish(),
      publish_date: z.string().nullish(),
      excerpts: z.array(z.string()).nullish(),
    }),
  ),
});

export function parallel(base = 'https://search.parallel.ai'): Backend {
  return {
    name: 'parallel',
    async search(query, ask) {
      const objective = query.since ? `${query.text} (published since ${query.since})` : query.text;
      const text = await callTool(ask, base, 'web_search', { objective, search_queries: [withSite(query, 200)] });
      const { results } = parseJson(text, Results);
      return results.map((hit) => ({ ...hit, excerpt: hit.excerpts?.join('\n'), published: hit.publish_date }));
    },
  };
}
