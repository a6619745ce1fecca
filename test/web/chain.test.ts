import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/core/clock.ts';
import { chooseBackends } from '../../src/web/search/choose-backends.ts';
import { tidyHits } from '../../src/web/search/hits.ts';
import { fakeClock } from '../fakes/clock.ts';
import { fakeDuckDuckGo } from '../fakes/search/duckduckgo.ts';
import { fakeExaKeyless, fakeParallel } from '../fakes/search/mcp.ts';
import { fakeTavily } from '../fakes/search/tavily.ts';
import { fakeWikipedia } from '../fakes/search/wikipedia.ts';
import { closing, never, openWeb, skippableDeadlines } from './harness.ts';

const script = () => [{ url: 'https://example.com/', title: 'Heat pump', excerpt: 'Sales fell.' }];
const FIVE = ['one', 'two', 'three', 'four', 'five'];

async function defaultChain(settings = {}) {
  const fakes = {
    tavily: closing(await fakeTavily(script)),
    exa: closing(await fakeExaKeyless(script)),
    parallel: closing(await fakeParallel(script)),
    duckduckgo: closing(await fakeDuckDuckGo(script)),
    wikipedia: closing(await fakeWikipedia(script)),
  };
  const urls = Object.fromEntries(Object.entries(fakes).map(([name, { url }]) => [name, url]));
  const { web, clock } = openWeb({ urls, ...settings });
  const search = (text = 'heat pumps', more = {}, signal = never()) => web.search({ text, ...more }, signal);
  function blockWebSearch() {
    fakes.tavily.failure = 'cap-as-200';
    fakes.exa.failure = 'rate-as-meta';
    fakes.parallel.failure = 'rate';
    fakes.duckduckgo.failure = 'challenge-202';
  }
  return { ...fakes, fakes, clock, search, blockWebSearch };
}

it('puts the back ends that have an account first, and never adds groq', () => {
  const names = chooseBackends({ braveApiKey: 'key', exaApiKey: 'key' }).map(({ name }) => name);
  expect(names).toEqual(['brave', 'exa', 'tavily', 'parallel', 'duckduckgo', 'wikipedia']);
});

it.each([
  [{ backends: ['brave'] }, 'BRAVE_API_KEY is not set'],
  [{ backends: ['searxng'] }, 'SEARXNG_URL is not set'],
  [{ searxngUrl: 'localhost:8080' }, 'SEARXNG_URL is not a web address'],
  [{ allowHosts: ['https://wiki.corp/'] }, 'FOOTNOTE_ALLOW_HOSTS takes plain hosts'],
])('names the setting at fault in %j', (settings, message) => {
  expect(() => openWeb(settings)).toThrow(message);
});

it('leaves a blocked back end alone for as long as it asked', async () => {
  const { search, tavily, clock } = await defaultChain();
  tavily.failNext = ['hourly-cap'];
  expect(await search('one')).toMatchObject({ backend: 'exa' });
  clock.advance(9 * MINUTE);
  expect(await search('two')).toMatchObject({ backend: 'exa' });
  clock.advance(2 * MINUTE);
  expect(await search('three')).toMatchObject({ backend: 'tavily' });
  expect(tavily.queries).toEqual(['one', 'three']);
});

it('falls back to Wikipedia, says so, and does not keep that answer', async () => {
  const { search, blockWebSearch, tavily, clock } = await defaultChain();
  blockWebSearch();
  tavily.failure = 'outage';
  expect(await search()).toMatchObject({ backend: 'wikipedia', lastResort: true });
  tavily.failure = undefined;
  clock.advance(MINUTE);
  expect(await search()).toMatchObject({ backend: 'tavily', lastResort: false });
});

it('is blocked, not empty, when only Wikipedia is left for another site', async () => {
  const { search, blockWebSearch, wikipedia } = await defaultChain();
  blockWebSearch();
  const result = await search('heat pumps', { site: 'europa.eu' });
  expect(result).toMatchObject({ status: 'blocked', offline: false });
  expect(result.failures.at(-1)).toEqual({ backend: 'wikipedia', reason: 'searches only wikipedia.org' });
  expect(wikipedia.queries).toEqual([]);
});

it('gets a second opinion on an empty answer, and no third', async () => {
  const { search, tavily, exa, parallel } = await defaultChain();
  tavily.script = () => [];
  expect(await search('one')).toMatchObject({ backend: 'exa', hits: [{ title: 'Heat pump' }] });
  exa.script = () => [];
  expect(await search('two')).toEqual({ status: 'answered', hits: [], backend: 'tavily', lastResort: false });
  expect(parallel.queries).toEqual([]);
});

it('reports a wrong key even when the next back end answers', async () => {
  const { search } = await defaultChain({ tavilyApiKey: 'wrong-key' });
  const warnings = ['tavily: the key was refused; check TAVILY_API_KEY'];
  expect(await search()).toMatchObject({ backend: 'exa', warnings });
});

it('says that it is offline when nothing can be connected to', async () => {
  const { search, fakes } = await defaultChain();
  await Promise.all(Object.values(fakes).map((fake) => fake.close()));
  expect(await search('one')).toMatchObject({ status: 'blocked', offline: true });
  expect(await search('two')).toMatchObject({ status: 'blocked', offline: true });
});

it('asks the next back end while one hangs, and then rests the one that hung', async () => {
  const skip = skippableDeadlines();
  const { search, tavily } = await defaultChain();
  tavily.failure = 'hang';
  const result = search('one');
  await expect.poll(() => tavily.queries).toEqual(['one']);
  await skip(2.5 * SECOND);
  expect(await result).toMatchObject({ backend: 'exa' });
  await skip(8 * SECOND);
  expect(await search('two')).toMatchObject({ backend: 'exa' });
  expect(tavily.queries).toEqual(['one']);
});

it('does not let Wikipedia overtake a slow search', async () => {
  const skip = skippableDeadlines();
  const { search, tavily, wikipedia } = await defaultChain({ backends: ['tavily', 'wikipedia'] });
  let release: () => void;
  tavily.script = () =>
    new Promise((resolve) => {
      release = () => resolve(script());
    });
  const result = search();
  await expect.poll(() => tavily.queries).toHaveLength(1);
  await skip(3 * SECOND);
  release();
  expect(await result).toMatchObject({ backend: 'tavily' });
  expect(wikipedia.queries).toEqual([]);
});

it('tries its only back end again after an outage, but not after a block', async () => {
  const { search, tavily } = await defaultChain({ backends: ['tavily'] });
  tavily.failNext = ['outage'];
  expect(await search('one')).toMatchObject({ status: 'blocked' });
  expect(await search('two')).toMatchObject({ status: 'answered' });
  tavily.failNext = ['hourly-cap'];
  await search('three');
  expect(await search('four')).toMatchObject({ status: 'blocked' });
  expect(tavily.queries).toEqual(['one', 'two', 'three']);
});

it('asks keyless Exa two things a second', async () => {
  const exa = closing(await fakeExaKeyless(script));
  // Time passes only when the test says so.
  const clock = { ...fakeClock(), sleep: () => setTimeout(5) };
  const { web } = openWeb({ backends: ['exa'], urls: { exa: exa.url } }, { clock });
  const results = Promise.all(FIVE.map((text) => web.search({ text }, never())));
  for (const sent of [2, 4, 5]) {
    await expect.poll(() => exa.queries).toHaveLength(sent);
    clock.advance(1.1 * SECOND);
  }
  expect(await results).toMatchObject(FIVE.map(() => ({ status: 'answered' })));
});

it('asks Wikipedia three things at once at most', async () => {
  const { search, wikipedia } = await defaultChain({ backends: ['wikipedia'] });
  wikipedia.delay = 100;
  await Promise.all(FIVE.map((text) => search(text)));
  expect(wikipedia.queries).toHaveLength(5);
  expect(wikipedia.mostAtOnce).toBeLessThanOrEqual(3);
});

it('does not send waiting queries to a back end that has just blocked us', async () => {
  const { search, wikipedia } = await defaultChain({ backends: ['wikipedia'] });
  wikipedia.failure = 'rate';
  await Promise.all(FIVE.map((text) => search(text)));
  expect(wikipedia.queries).toHaveLength(3);
});

it('sends a query once, until its answer expires', async () => {
  const { search, tavily, clock } = await defaultChain();
  await Promise.all([search(), search()]);
  await search(' heat  pumps ');
  expect(tavily.queries).toHaveLength(1);
  await search('heat pumps', { site: 'example.com' });
  clock.advance(HOUR);
  await search();
  expect(tavily.queries).toHaveLength(3);
});

it('stops for one asker without failing another, or blaming the back end', async () => {
  const { search, tavily } = await defaultChain();
  tavily.delay = 50;
  const controller = new AbortController();
  const stopped = Promise.allSettled(['shared', 'alone'].map((text) => search(text, {}, controller.signal)));
  const other = search('shared');
  controller.abort('stop');
  expect((await stopped).map(({ reason }) => reason)).toEqual(['stop', 'stop']);
  expect(await other).toMatchObject({ backend: 'tavily' });
  expect(await search('alone')).toMatchObject({ backend: 'tavily' });
});

it('keeps each web address once, with a short plain excerpt', () => {
  const hits = tidyHits(
    [
      { url: 'javascript:alert(1)' },
      { url: 'https://ana:secret@example.com/' },
      { url: 'not an address' },
      {
        url: 'https://example.com/a?x=1%202&utm_source=feed#top',
        excerpt: '## Sales\n![logo](/a.png) **fell** [22%](https://example.com/b_(c))',
      },
      { url: 'http://www.example.com/a/?x=1%202' },
      { url: 'https://example.com/long', excerpt: 'word '.repeat(9000), published: 'yesterday' },
    ],
    { text: 'sales' },
  );
  expect(hits).toEqual([
    { url: 'https://example.com/a?x=1%202', title: 'example.com', excerpt: 'Sales fell 22%' },
    { url: 'https://example.com/long', title: 'example.com', excerpt: 'word '.repeat(300).trim() },
  ]);
});
