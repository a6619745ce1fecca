import { z } from 'zod';
import { SECOND } from '../../core/clock.ts';
import { type Backend, endpoint, HIT_COUNT, parseJson, rateLimited, textOf, wrongKey } from './backend.ts';
import { htmlToText, withSite } from './text.ts';

const Result = z.object({
  url: z.string(),
  title: z.string().nullish(),
  description: z.string().nullish(),
  extra_snippets: z.array(z.string()).nullish(),
  page_age: z.string().nullish(),
});
// `web` is missing when nothing was found, so only `type` tells that from some other JSON.
const Results = z.object({ type: z.literal('search'), web: z.object({ results: z.array(Result) }).nullish() });

export function brave(key: string, base = 'https://api.search.brave.com'): Backend {
  return {
    name: 'brave',
    async search(query, ask) {
      const url = endpoint(base, '/res/v1/web/search', {
        q: withSite(query, 400).split(' ').slice(0, 50).join(' '),
        count: String(HIT_COUNT),
        freshness: query.period && `p${query.period[0]}`,
        extra_snippets: 'true',
        text_decorations: 'false',
      });
      const headers = { 'x-subscription-token': key, accept: 'application/json' };
      const [reply, plain] = await Promise.all([ask(url, { headers }), htmlToText()]);
      if (reply.status !== 200 && reply.text.includes('SUBSCRIPTION_TOKEN_INVALID')) throw wrongKey('BRAVE_API_KEY');
      // Brave counts requests by the second.
      if (reply.status === 429) throw rateLimited(reply.retryAfter ?? SECOND);
      return (parseJson(textOf(reply), Results).web?.results ?? []).map((hit) => ({
        url: hit.url,
        title: plain(hit.title ?? ''),
        excerpt: plain([hit.description, ...(hit.extra_snippets ?? [])].join('\n')),
        published: hit.page_age,
      }));
    },
  };
}
