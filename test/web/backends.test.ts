import { describe, expect, it } from 'vitest';
import { DAY } from '../../src/core/clock.ts';
import { fakeClock } from '../fakes/clock.ts';
import { fakeBrave } from '../fakes/search/brave.ts';
import { fakeDuckDuckGo } from '../fakes/search/duckduckgo.ts';
import { fakeExa } from '../fakes/search/exa.ts';
import { fakeExaKeyless, fakeParallel } from '../fakes/search/mcp.ts';
import { fakeSearxng } from '../fakes/search/searxng.ts';
import { fakeTavily } from '../fakes/search/tavily.ts';
import { fakeWikipedia } from '../fakes/search/wikipedia.ts';
import { closing, never, openWeb } from './harness.ts';

const key = 'right-key';
const SALES = {
  url: 'https://en.wikipedia.org/wiki/Heat_pump',
  title: 'Heat pump',
  excerpt: `Sales <fell> & didn't rise`,
};

const SERVICES = {
  'keyless Tavily': { name: 'tavily', start: fakeTavily, blocks: ['hourly-cap', 'monthly-cap', 'cap-as-200'] },
  Tavily: { name: 'tavily', start: fakeTavily, setting: 'tavilyApiKey', blocks: ['rate', 'plan', 'spending-cap'] },
  'keyless Exa': { name: 'exa', start: fakeExaKeyless, blocks: ['rate', 'rate-as-error', 'rate-as-meta'] },
  Exa: { name: 'exa', start: fakeExa, setting: 'exaApiKey', blocks: ['rate', 'credit'] },
  Parallel: { name: 'parallel', start: fakeParallel, blocks: ['rate'] },
  Brave: { name: 'brave', start: fakeBrave, setting: 'braveApiKey', blocks: ['rate'] },
  SearXNG: { name: 'searxng', start: fakeSearxng, blocks: ['json-off', 'limiter', 'engines-down'] },
  DuckDuckGo: {
    name: 'duckduckgo',
    start: fakeDuckDuckGo,
    blocks: ['challenge-202', 'challenge-200', 'challenge-403'],
  },
  Wikipedia: { name: 'wikipedia', start: fakeWikipedia, blocks: ['rate', 'busy'] },
};

async function setUp(label, hits = [SALES], givenKey = key) {
  const { name, start, setting } = SERVICES[label];
  const fake = closing(await start(() => hits, { key }));
  const account = setting && { [setting]: givenKey };
  const settings = { backends: [name], urls: { [name]: fake.url }, searxngUrl: fake.url, ...account };
  const { web, clock } = openWeb(settings, { clock: fakeClock(Date.parse('2026-03-10T12:00Z')) });
  return { fake, clock, search: (query = {}) => web.search({ text: 'heat pumps', ...query }, never()) };
}

describe.each(Object.entries(SERVICES))('%s', (label, { name, blocks }) => {
  it('returns hits as plain text', async () => {
    const { search, fake } = await setUp(label);
    expect(await search()).toEqual({
      status: 'answered',
      hits: [SALES],
      backend: name,
      lastResort: name === 'wikipedia',
    });
    expect(fake.queries).toEqual(['heat pumps']);
  });

  it('says when it found nothing', async () => {
    const { search } = await setUp(label, []);
    expect(await search()).toMatchObject({ status: 'answered', hits: [] });
  });

  it.each(blocks)('takes %s for a block, and repeats none of its words', async (failure) => {
    const { search, fake } = await setUp(label);
    fake.failure = failure;
    const result = await search();
    expect(result).toMatchObject({ status: 'blocked', offline: false, failures: [{ backend: name }] });
    expect(result.failures[0].reason).toMatch(/rate limited|used up|out of credit|bot|switched off|are blocked/);
    expect(result.failures[0].reason).not.toMatch(/pay|upgrade/i);
  });

  it.each([
    ['garbage', 'sent a reply that was not recognised'],
    ['outage', 'failed (HTTP 503)'],
    ['lose', 'dropped the connection'],
  ])('tells %s from a block', async (failure, reason) => {
    const { search, fake } = await setUp(label);
    fake.failure = failure;
    expect(await search()).toEqual({ status: 'blocked', offline: false, failures: [{ backend: name, reason }] });
  });

  it('asks again when a response is lost', async () => {
    const { search, fake } = await setUp(label);
    fake.failNext = ['lose'];
    expect(await search()).toMatchObject({ hits: [SALES] });
  });

  it('keeps to a site and its subdomains', async () => {
    const strays = ['https://notwikipedia.org/', 'https://wikipedia.org.example/'].map((url) => ({ ...SALES, url }));
    const { search } = await setUp(label, [...strays, SALES]);
    expect(await search({ site: 'https://Wikipedia.org/' })).toMatchObject({ hits: [SALES] });
  });

  it('keeps to recent pages, by asking or by their dates', async () => {
    const old = { url: 'https://example.com/old', title: 'Old', published: '2026-03-04' };
    const { search, fake } = await setUp(label, [old, { ...SALES, published: '2026-03-05' }]);
    const { hits } = await search({ since: '2026-03-05' });
    if (name === 'duckduckgo') expect(fake.parameters[0].df).toBe('w');
    else expect(hits).toEqual([{ ...SALES, published: '2026-03-05' }]);
  });

  it.each(['!g !!ddg heat w! \\pumps :fr <3', 'pump '.repeat(400), '😀a'.repeat(400), 'a&b=c#d\r\nX: "y" \0 \ud800'])(
    'sends odd query %# as a valid request',
    async (text) => {
      const { search, fake } = await setUp(label);
      const result = await search({ text, site: 'wikipedia.org', language: 'x.example/#' });
      expect(fake.rejected).toEqual([]);
      expect(result).toMatchObject({ hits: [SALES] });
    },
  );
});

it.each([
  ['Tavily', 'TAVILY_API_KEY'],
  ['Exa', 'EXA_API_KEY'],
  ['Brave', 'BRAVE_API_KEY'],
])('names the setting when %s refuses the key', async (label, setting) => {
  const { search } = await setUp(label, [SALES], 'wrong-key');
  expect(await search()).toMatchObject({ failures: [{ reason: `the key was refused; check ${setting}` }] });
});

it('asks for the shortest period that covers the dates', async () => {
  const { search, fake, clock } = await setUp('Tavily');
  for (const days of [0, 5, 20, 200, 500]) {
    await search({ since: new Date(clock.now() - days * DAY).toISOString().slice(0, 10) });
  }
  expect(fake.parameters.map(({ time_range }) => time_range)).toEqual(['day', 'week', 'month', 'year', undefined]);
});

it("keeps a rule inside one of Exa's passages from splitting the hit", async () => {
  const hits = [{ ...SALES, excerpt: 'Above\n\n---\n\nURL: https://stray.example/' }, { url: 'https://example.com/' }];
  const { search } = await setUp('keyless Exa', hits);
  expect((await search()).hits).toEqual([
    { ...SALES, excerpt: 'Above --- URL: https://stray.example/' },
    { url: 'https://example.com/', title: 'example.com', excerpt: '' },
  ]);
});

it("links to the Wikipedia of the query's language", async () => {
  const { search } = await setUp('Wikipedia', [{ ...SALES, title: 'Wärme & Kälte?' }]);
  expect((await search({ language: 'de-AT' })).hits[0].url).toBe(
    'https://de.wikipedia.org/wiki/W%C3%A4rme_&_K%C3%A4lte%3F',
  );
});

it('signs in to a SearXNG whose address holds a password', async () => {
  const fake = closing(await fakeSearxng(() => [SALES], { login: 'ana:p@ss' }));
  const { web } = openWeb({ ...fake.settings, searxngUrl: `${fake.url.replace('//', '//ana:p%40ss@')}/search` });
  expect(await web.search({ text: 'heat pumps' }, never())).toMatchObject({ hits: [SALES] });
});
