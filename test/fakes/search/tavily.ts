import { z } from 'zod';
import { expectRoute, fakeService, type Script } from './service.ts';

const Body = z.strictObject({
  query: z.string().min(1).max(400),
  max_results: z.int().max(20).optional(),
  time_range: z.enum(['day', 'week', 'month', 'year']).optional(),
  include_domains: z.array(z.string()).optional(),
});

const cap = (code: string, retry_after_seconds?: number) => ({
  error: { code, message: 'Sign up and pay to go on', retry_after_seconds, next_actions: [] },
});

/** Serves requests that carry `key`, and keyless ones that say so. */
export function fakeTavily(script: Script = () => [], { key }: { key?: string } = {}) {
  return fakeService(script, {
    accept(exchange) {
      expectRoute(exchange, 'POST /search', { 'content-type': /^application\/json/ });
      const { authorization, 'x-tavily-access-mode': mode } = exchange.request.headers;
      if (authorization ? authorization !== `Bearer ${key}` : mode !== 'keyless') {
        return void exchange.json({ detail: { error: `Unauthorized: ${authorization}` } }, 401);
      }
      const parameters = Body.parse(JSON.parse(exchange.body.toString()));
      return { query: parameters.query, parameters };
    },
    answer: ({ json }, hits) =>
      json({
        images: [],
        results: hits.map(({ url, title = '', excerpt = '', published }) => ({
          url,
          title,
          content: excerpt,
          score: 0.5,
          published_date: published && new Date(published).toUTCString(),
        })),
      }),
    blocks: {
      rate: ({ json }) => json({ detail: { error: 'Too many requests' } }, 429),
      plan: ({ json }) => json({ detail: { error: 'Upgrade your plan' } }, 432),
      'spending-cap': ({ json }) => json({ detail: { error: 'Raise your limit' } }, 433),
      'hourly-cap': ({ json }) => json(cap('hourly_cap_reached', 600), 429),
      'monthly-cap': ({ json }) => json(cap('monthly_cap_reached_bonus_eligible'), 429),
      'cap-as-200': ({ json }) => json(cap('daily_cap_reached')),
    },
  });
}
