import { z } from 'zod';
import { escapeHtml, expectRoute, fakeService, type Script } from './service.ts';

const Parameters = z.strictObject({
  q: z
    .string()
    .min(1)
    .max(400)
    .refine((q) => q.split(/\s+/).length <= 50, 'More than 50 words'),
  count: z.coerce.number().min(1).max(20).optional(),
  freshness: z.enum(['pd', 'pw', 'pm', 'py']).optional(),
  extra_snippets: z.stringbool().optional(),
  text_decorations: z.stringbool().optional(),
});

const failure = (code: string, status: number) => ({ type: 'ErrorResponse', error: { code, detail: code, status } });

export function fakeBrave(script: Script, { key }: { key: string }) {
  return fakeService(script, {
    accept(exchange) {
      expectRoute(exchange, 'GET /res/v1/web/search', { accept: /^application\/json$/ });
      if (exchange.request.headers['x-subscription-token'] !== key) {
        return void exchange.json(failure('SUBSCRIPTION_TOKEN_INVALID', 422), 422);
      }
      const parameters = Parameters.parse(Object.fromEntries(exchange.url.searchParams));
      return { query: parameters.q, parameters };
    },
    answer({ json }, hits) {
      const results = hits.map(({ url, title, excerpt, published }) => ({
        url,
        title: escapeHtml(title),
        description: escapeHtml(excerpt),
        page_age: published && `${published}T00:00:00`,
      }));
      json({ type: 'search', web: results.length > 0 ? { type: 'search', results } : undefined });
    },
    blocks: { rate: ({ json }) => json(failure('RATE_LIMITED', 429), 429) },
  });
}
