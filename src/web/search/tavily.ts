import { z } from 'zod';
import { HOUR, SECOND } from '../../core/clock.ts';
import {
  type Backend,
  endpoint,
  HIT_COUNT,
  outOfCredit,
  parseJson,
  postJson,
  SearchFailure,
  textOf,
  wrongKey,
} from './backend.ts';
import { clip } from './text.ts';

const text = z.string().nullish();
const Results = z.object({
  results: z.array(z.object({ url: z.string(), title: text, content: text, published_date: text })),
});
const Cap = z.object({ error: z.object({ retry_after_seconds: z.number().nullish() }) });

export function tavily(key: string | undefined, base = 'https://api.tavily.com'): Backend {
  const auth: Record<string, string> = key ? { authorization: `Bearer ${key}` } : { 'x-tavily-access-mode': 'keyless' };
  return {
    name: 'tavily',
    async search({ text, site, period }, ask) {
      const body = {
        query: clip(text, 400),
        max_results: HIT_COUNT,
        time_range: period,
        include_domains: site && [site],
      };
      const reply = await ask(endpoint(base, '/search'), postJson(body, auth));
      if (key && reply.status === 401) throw wrongKey('TAVILY_API_KEY');
      if (key && (reply.status === 432 || reply.status === 433)) throw outOfCredit('TAVILY_API_KEY');
      if (/"code"\s*:\s*"\w*cap_reached/.test(reply.text)) {
        const seconds = parseJson(reply.text, Cap).error.retry_after_seconds;
        const reason = 'the keyless allowance is used up; a free TAVILY_API_KEY lifts it';
        throw new SearchFailure('blocked', reason, seconds ? seconds * SECOND : HOUR);
      }
      const { results } = parseJson(textOf(reply), Results);
      return results.map((hit) => ({ ...hit, excerpt: hit.content, published: hit.published_date }));
    },
  };
}
