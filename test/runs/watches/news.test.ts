import { describe, expect, it } from 'vitest';
import { findNews, type Seen } from '../../../src/runs/watches/news.ts';

const TOPIC = 'EU battery regulation';
const TARGET = 'The EU battery regulation sets a lithium recovery target of 50% by 2027.';
const PASSPORT = 'Parliament approved the battery passport that the regulation requires for electric cars.';
const FRESH = 'The Commission postponed the due diligence rules of the battery regulation by two years.';

const page = (path: string, text: string, more = {}) => ({
  source: { kind: 'page' as const, title: 'The EU battery regulation', url: `https://example.org/${path}`, ...more },
  text,
});
const known = page('rules', `${TARGET} ${PASSPORT}\n\nLast updated on 3 January 2027 at 10:15.`);

/** The news in the last of these looks. */
async function newsAfter(...looks: ReturnType<typeof page>[][]) {
  let last = { news: [], seen: { began: '2027-01-04', pages: [], said: [] } as Seen } as Awaited<
    ReturnType<typeof findNews>
  >;
  for (const pages of looks) last = await findNews(pages, JSON.parse(JSON.stringify(last.seen)), TOPIC, []);
  return last.news.map(({ text }) => text);
}

describe('what a watch takes for news', () => {
  it.each([
    ['the same page', known],
    ['a syndicated copy', page('copy', `${PASSPORT}\n\n${TARGET}`)],
    [
      'a reworded figure',
      page('blog', 'By 2027, 50 percent of lithium must be recovered under the EU battery regulation.'),
    ],
    ['a reworded event', page('blog', 'The battery passport for electric cars was adopted by Parliament.')],
    ['a new time stamp', page('rules', known.text.replace('3 January 2027 at 10:15', '9 February 2027 at 8:00'))],
    ["today's date and a counter", page('rules', `Wednesday, February 10, 2027\n\nReplies: 12\n\n${known.text}`)],
    ['another excerpt of a known page', page('rules', FRESH, { excerptOnly: true })],
    ['an old page that a search turns up late', page('old', FRESH, { published: '2025-07-01' })],
    ['a page on something else', page('cake', 'Bake the sponge for 25 minutes and let it cool.', { title: 'Cake' })],
  ])('passes over %s', async (_, later) => expect(await newsAfter([known], [later])).toEqual([]));

  it.each([
    ['a new event', FRESH],
    ['another figure', TARGET.replace('50%', '80%')],
    ['another year', TARGET.replace('2027', '2031')],
    ['the opposite outcome', PASSPORT.replace('approved', 'rejected')],
    ['a denial', PASSPORT.replace('approved', 'has not approved')],
    ['another name', PASSPORT.replace('Parliament', 'The Council')],
  ])('finds %s, and gives it without the rest', async (_, sentence) => {
    expect(await newsAfter([known], [known, page('news', `${TARGET} ${sentence}`)])).toEqual([sentence]);
    expect(await newsAfter([known], [page('rules', `${known.text}\n\n${sentence}`)])).toEqual([sentence]);
  });

  it('finds a figure that changes, once, and again when it changes back', async () => {
    const raised = page('rules', known.text.replace('50%', '65%'));
    expect(await newsAfter([known], [raised])).toEqual([TARGET.replace('50%', '65%')]);
    expect(await newsAfter([known], [raised], [raised])).toEqual([]);
    expect(await newsAfter([known], [raised], [known])).toEqual([TARGET]);
  });

  it('gives a changed row with its heading and header', async () => {
    const head = '## Battery recovery targets\n\n| Metal | Target |\n| --- | --- |\n';
    const table = (share: number) => [page('table', `${head}| Cobalt | 90% |\n| Lithium | ${share}% |`)];
    expect(await newsAfter(table(50), table(80))).toEqual([`${head}| Lithium | 80% |`]);
  });

  it('remembers a page that drops out of the results for a while', async () => {
    expect(await newsAfter([known], [page('news', FRESH)], [known])).toEqual([]);
  });

  it('does not tell of a page again when it can at last be read whole', async () => {
    expect(await newsAfter([page('rules', TARGET, { excerptOnly: true })], [known])).toEqual([]);
  });
});
