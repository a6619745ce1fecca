import { z } from 'zod';
import type { Exchange } from '../server.ts';
import { escapeHtml, expectRoute, type FakeHit, fakeService, type Script } from './service.ts';

const Form = z.strictObject({
  q: z
    .string()
    .min(1)
    .max(499)
    .refine((q) => !/(^|\s)!|!(\s|$)|^\\/.test(q), 'A bang would redirect'),
  b: z.literal(''),
  kl: z.string(),
  df: z.enum(['d', 'w', 'm', 'y']).optional(),
});

const wrap = (url: string) => `//duckduckgo.com/l/?uddg=${encodeURIComponent(url)}&rut=0a1b`;
const AD = 'https://duckduckgo.com/y.js?ad_domain=shop.example';

const result = ({ url, title, excerpt }: FakeHit, kind = 'web-result') => `
  <div class="result results_links ${kind} "><div class="links_main result__body">
    <!-- <a class="result__a" href="https://comment.example/">A comment</a> -->
    <h2 class="result__title"><a rel="nofollow" class="result__a" href="${escapeHtml(url)}">${escapeHtml(title)}</a></h2>
    <a class="result__snippet" href="${escapeHtml(url)}">${escapeHtml(excerpt).replace(/^\w+/, '<b>$&</b>')}</a>
  </div></div>`;

const page = ({ response }: Exchange, status: number, body: string) =>
  response.writeHead(status, { 'content-type': 'text/html; charset=UTF-8' }).end(`<html><body>${body}</body></html>`);

const challenge = (status: number) => (exchange: Exchange) =>
  page(
    exchange,
    status,
    '<form id="challenge-form" action="//duckduckgo.com/anomaly.js"><div class="anomaly-modal__title"></div></form>',
  );

/** Results come after two advertisements, and every other link is wrapped. */
export function fakeDuckDuckGo(script: Script = () => []) {
  return fakeService(script, {
    accept(exchange) {
      expectRoute(exchange, 'POST /html/', { 'content-type': /^application\/x-www-form-urlencoded/ });
      const parameters = Form.parse(Object.fromEntries(new URLSearchParams(exchange.body.toString())));
      return { query: parameters.q, parameters };
    },
    answer(exchange, hits) {
      const ads = result({ url: AD, title: 'Buy now' }, 'result--ad') + result({ url: wrap(AD), title: 'Buy more' });
      const results = hits.map((hit, index) => result(index % 2 ? hit : { ...hit, url: wrap(hit.url) })).join('');
      page(
        exchange,
        200,
        `<div id="links">${results ? ads + results : '<div class="no-results">No results.</div>'}</div>`,
      );
    },
    blocks: { 'challenge-202': challenge(202), 'challenge-200': challenge(200), 'challenge-403': challenge(403) },
  });
}
