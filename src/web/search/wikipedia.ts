import { z } from 'zod';
import { SECOND } from '../../core/clock.ts';
import { type Backend, endpoint, parseJson, rateLimited, textOf, unrecognised } from './backend.ts';
import { clip, htmlToText, oneLine } from './text.ts';

const Results = z.object({
  error: z.object({ code: z.string() }).optional(),
  query: z
    .object({ search: z.array(z.object({ title: z.string(), snippet: z.string(), timestamp: z.string().optional() })) })
    .optional(),
});

const BUSY = new Set(['cirrussearch-too-busy-error', 'ratelimited', 'maxlag']);
/** Languages whose edition goes by another code. */
const EDITIONS: Record<string, string> = { nb: 'no', fil: 'tl', cmn: 'zh' };

export function wikipedia(base?: string): Backend {
  return {
    name: 'wikipedia',
    atOnce: 3,
    onlySite: 'wikipedia.org',
    async search({ text, site, language = 'en' }, ask) {
      const edition = site?.match(/^([a-z]{2,3})\.wikipedia\.org$/)?.[1] ?? EDITIONS[language] ?? language;
      const origin = `https://${edition}.wikipedia.org`;
      const url = endpoint(base ?? origin, '/w/api.php', {
        action: 'query',
        list: 'search',
        // These marks are operators here, as in `insource:`, `!not` and `wild*`.
        srsearch: clip(oneLine(text.replace(/[:!*?~\\]/g, ' ')), 300),
        srlimit: '5',
        format: 'json',
      });
      const [reply, plain] = await Promise.all([ask(url), htmlToText()]);
      if (reply.status === 429) throw rateLimited(reply.retryAfter ?? 5 * SECOND);
      const { error, query } = parseJson(textOf(reply), Results);
      if (!query) throw error && BUSY.has(error.code) ? rateLimited(5 * SECOND) : unrecognised();
      return query.search.map(({ title, snippet, timestamp }) => ({
        url: `${origin}/wiki/${encodeURI(title.replaceAll(' ', '_')).replaceAll('?', '%3F')}`,
        title,
        excerpt: plain(snippet),
        published: timestamp,
      }));
    },
  };
}
