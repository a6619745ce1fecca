import { HOUR } from '../../core/clock.ts';
import { type Backend, endpoint, SearchFailure, textOf, unrecognised } from './backend.ts';
import { isWithin } from './hits.ts';
import { withoutBangs, withSite } from './text.ts';

export function duckduckgo(base = 'https://html.duckduckgo.com'): Backend {
  return {
    name: 'duckduckgo',
    // It states no limit, but it blocks a burst, for about an hour.
    perSecond: 2,
    async search(query, ask) {
      const q = withSite({ ...query, text: withoutBangs(query.text) }, 499);
      const form = new URLSearchParams({ q, b: '', kl: 'wt-wt', ...(query.period && { df: query.period.charAt(0) }) });
      const request = {
        method: 'POST',
        headers: { 'content-type': 'application/x-www-form-urlencoded' },
        body: `${form}`,
      };
      const [reply, { load }] = await Promise.all([ask(endpoint(base, '/html/'), request), import('cheerio/slim')]);

      const challenged = reply.status === 202 || reply.status === 403;
      const $ = load(challenged ? '' : textOf(reply));
      if (challenged || $('#challenge-form, [class*="anomaly-modal"]').length > 0) {
        throw new SearchFailure('blocked', 'took us for a bot', HOUR);
      }
      if ($('a.result__a, .no-results').length === 0) throw unrecognised();
      return $('.result:not(.result--ad)')
        .toArray()
        .map((result) => ({
          url: destination($('a.result__a', result).attr('href') ?? ''),
          title: $('a.result__a', result).text(),
          excerpt: $('.result__snippet', result).text(),
        }));
    },
  };
}

/** Where a link leads once it is unwrapped. Empty for an advertisement, which leads back to DuckDuckGo. */
function destination(href: string): string {
  const url = URL.parse(href, 'https://duckduckgo.com');
  if (!url || !isWithin(url.hostname, 'duckduckgo.com')) return url?.href ?? '';
  const wrapped = url.searchParams.get('uddg');
  return wrapped ? destination(wrapped) : '';
}
