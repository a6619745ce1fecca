import { z } from 'zod';
import {
  type Backend,
  endpoint,
  HIT_COUNT,
  outOfCredit,
  parseJson,
  postJson,
  type RawHit,
  textOf,
  unrecognised,
  wrongKey,
} from './backend.ts';
import { callTool } from './mcp.ts';
import { withSite } from './text.ts';

const Results = z.object({
  results: z.array(
    z.object({
      url: z.string(),
      title: z.string().nullish(),
      publishedDate: z.string().nullish(),
      highlights: z.array(z.string()).nullish(),
    }),
  ),
});

export function exaWithKey(key: string, base = 'https://api.exa.ai'): Backend {
  return {
    name: 'exa',
    perSecond: 10,
    async search({ text, site, since }, ask) {
      const body = {
        query: text,
        type: 'auto',
        numResults: HIT_COUNT,
        contents: { highlights: true },
        includeDomains: site && [site],
        startPublishedDate: since && `${since}T00:00:00.000Z`,
      };
      const reply = await ask(endpoint(base, '/search'), postJson(body, { 'x-api-key': key }));
      if (reply.status === 401) throw wrongKey('EXA_API_KEY');
      if (reply.status !== 200 && reply.text.includes('NO_MORE_CREDITS')) throw outOfCredit('EXA_API_KEY');
      const { results } = parseJson(textOf(reply), Results);
      return results.map((hit) => ({ ...hit, excerpt: hit.highlights?.join('\n'), published: hit.publishedDate }));
    },
  };
}

export function exaKeyless(base = 'https://mcp.exa.ai'): Backend {
  return {
    name: 'exa',
    perSecond: 2,
    async search(query, ask) {
      const text = await callTool(ask, base, 'web_search_exa', { query: withSite(query, 500), numResults: HIT_COUNT });
      if (text.startsWith('No search results found')) return [];
      // A passage may hold a rule of its own, so only one that a title follows ends a hit.
      const hits = text.split(/\n\n---\n\n(?=Title:)/).flatMap(parseHit);
      if (hits.length === 0) throw unrecognised();
      return hits;
    },
  };
}

function parseHit(block: string): RawHit[] {
  const [head = '', ...passages] = block.split(/^(?:Highlights|Text):/m);
  const field = (name: string): string | undefined => head.match(new RegExp(`^${name}: (?!N/A$)(.+)`, 'm'))?.[1];
  const url = field('URL');
  return url ? [{ url, title: field('Title'), published: field('Published'), excerpt: passages.join('') }] : [];
}
