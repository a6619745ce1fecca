import { z } from 'zod';
import { expectRoute, fakeService, type Script } from './service.ts';

const Body = z.strictObject({
  query: z.string().min(1),
  type: z.literal('auto'),
  numResults: z.int().max(100),
  contents: z.strictObject({ highlights: z.literal(true) }),
  includeDomains: z.array(z.string()).optional(),
  startPublishedDate: z.iso.datetime().optional(),
});

export function fakeExa(script: Script, { key }: { key: string }) {
  return fakeService(script, {
    accept(exchange) {
      expectRoute(exchange, 'POST /search', { 'content-type': /^application\/json/ });
      if (exchange.request.headers['x-api-key'] !== key) return void exchange.json({ error: 'Invalid API key' }, 401);
      const parameters = Body.parse(JSON.parse(exchange.body.toString()));
      return { query: parameters.query, parameters };
    },
    answer: ({ json }, hits) =>
      json({
        results: hits.map(({ url, title = null, excerpt, published }) => ({
          url,
          title,
          publishedDate: published && `${published}T00:00:00.000Z`,
          highlights: excerpt ? [excerpt] : [],
        })),
      }),
    blocks: {
      rate: ({ json }) => json({ error: 'Too many requests' }, 429),
      credit: ({ json }) => json({ error: 'Pay to go on', tag: 'NO_MORE_CREDITS' }, 402),
    },
  });
}
