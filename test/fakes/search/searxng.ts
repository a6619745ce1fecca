import { z } from 'zod';
import { expectRoute, fakeService, type Script } from './service.ts';

const Parameters = z.strictObject({
  q: z
    .string()
    .min(1)
    .refine((q) => !/(^|\s)[!:<]\S/.test(q), 'The query holds an order to SearXNG'),
  format: z.literal('json'),
  language: z
    .string()
    .regex(/^[a-z]{2,3}(-[a-zA-Z]{2})?$/)
    .optional(),
  time_range: z.enum(['day', 'month', 'year']).optional(),
});

/** With `login`, as `user:password`, it stands behind a proxy that asks for it. */
export async function fakeSearxng(script: Script = () => [], { login }: { login?: string } = {}) {
  const empty = { results: [], answers: [], corrections: [], infoboxes: [], suggestions: [], unresponsive_engines: [] };
  const fake = await fakeService(script, {
    accept(exchange) {
      expectRoute(exchange, 'GET /search');
      if (login && exchange.request.headers.authorization !== `Basic ${btoa(login)}`)
        return void exchange.json({}, 401);
      const parameters = Parameters.parse(Object.fromEntries(exchange.url.searchParams));
      return { query: parameters.q, parameters };
    },
    answer: ({ json, url }, hits) =>
      json({
        ...empty,
        query: url.searchParams.get('q'),
        results: hits.map(({ url, title = '', excerpt = '', published }) => ({
          url,
          title,
          content: excerpt,
          publishedDate: published ? `${published}T00:00:00` : null,
        })),
      }),
    blocks: {
      'json-off': ({ response }) => response.writeHead(403).end('<h1>Forbidden</h1>'),
      limiter: ({ response }) => response.writeHead(429).end('Too Many Requests'),
      'engines-down': ({ json }) => json({ ...empty, unresponsive_engines: [['duckduckgo', 'CAPTCHA']] }),
    },
  });
  return Object.assign(fake, {
    settings: { backends: ['searxng' as const], searxngUrl: fake.url },
    env: { FOOTNOTE_SEARCH: 'searxng', SEARXNG_URL: fake.url },
  });
}
