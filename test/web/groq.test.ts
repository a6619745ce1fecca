import { expect, it } from 'vitest';
import { SECOND } from '../../src/core/clock.ts';
import { createModel } from '../../src/model/create-model.ts';
import { openSqliteStore } from '../../src/store/sqlite.ts';
import { fakeClock } from '../fakes/clock.ts';
import { startGroq } from '../fakes/groq.ts';
import { fakeTavily } from '../fakes/search/tavily.ts';
import { closing, never, openWeb, skippableDeadlines } from './harness.ts';

const SALES = { url: 'https://ehpa.example/sales', title: 'Sales' };
const INVENTED = 'https://invented.example/report';
const FAST = 'openai/gpt-oss-20b';

async function setUp(answer = { text: 'Done', browsing: [{ results: [SALES] }] }, settings = {}, backends = ['groq']) {
  const shared = { store: closing(openSqliteStore(':memory:')), clock: fakeClock() };
  const groq = closing(await startGroq({ clock: shared.clock, script: () => answer }));
  const tavily = closing(await fakeTavily(() => [SALES]));
  const model = createModel({ ...groq.settings, ...settings }, shared);
  const { web } = openWeb({ backends, urls: { tavily: tavily.url } }, { ...shared, model });
  const events = [];
  const search = (query = {}) => web.search({ text: 'heat pumps', ...query }, never(), (event) => events.push(event));
  return { groq, tavily, model, events, search };
}

it('takes hits from the search tool, and none that the model wrote or opened', async () => {
  const resultPage = { url: 'https://exa.ai/search?q=heat+pumps', title: 'Search Results' };
  const browsing = [{ results: [resultPage, { ...SALES, content: 'Sales fell.' }] }, { open: INVENTED }];
  const { search, groq } = await setUp({ text: `See ${INVENTED}`, browsing });
  const hits = [{ ...SALES, excerpt: 'Sales fell.' }];
  expect(await search()).toEqual({ status: 'answered', hits, backend: 'groq', lastResort: false });
  expect(groq.requests).toMatchObject([{ tools: ['browser_search'], body: { tool_choice: 'required' } }]);
});

it.each([
  ['answers from memory', { text: `See ${INVENTED}` }],
  ['only opens a page', { text: 'Done', browsing: [{ open: INVENTED }] }],
  ['gets an error from the tool', { text: 'Done', browsing: ['failed'] }],
])("is blocked, not empty, when the model %s, and spares the writer's allowance", async (_, answer) => {
  const { search, groq } = await setUp(answer);
  expect(await search()).toMatchObject({ status: 'blocked', failures: [{ reason: 'the model ran no search' }] });
  expect(new Set(groq.requests.map(({ model }) => model))).toEqual(new Set([FAST]));
});

it('says when the search found nothing, even if the model says nothing', async () => {
  const { search } = await setUp({ text: '', browsing: [{ results: [] }] });
  expect(await search()).toMatchObject({ status: 'answered', hits: [] });
});

it('keeps to a site, whatever the model searched for', async () => {
  const { search, groq } = await setUp({ browsing: [{ results: [{ url: INVENTED, title: 'Stray' }, SALES] }] });
  expect((await search({ site: 'ehpa.example' })).hits).toMatchObject([SALES]);
  expect(groq.requests[0].prompt).toContain('site:ehpa.example heat pumps');
});

it("counts its tokens and its fee once, for the run and against the day's allowance", async () => {
  const { search, model, events } = await setUp();
  await Promise.all([search(), search()]);
  await search();
  expect(events).toMatchObject([{ type: 'model', purpose: 'search', model: FAST }]);
  const { inputTokens, outputTokens, costUsd } = events[0].usage;
  expect(inputTokens).toBeGreaterThan(1500);
  expect(costUsd).toBeCloseTo(0.005, 3);
  expect((await model.allowance('fast')).tokensLeftToday).toBe(200_000 - inputTokens - outputTokens);
});

it("answers a whole plan's queries on a free key, waiting visibly", async () => {
  const { search, groq, events } = await setUp();
  const results = await Promise.all([1, 2, 3, 4, 5, 6].map((n) => search({ text: `heat pumps ${n}` })));
  expect(results).toMatchObject(Array(6).fill({ hits: [SALES] }));
  expect(events.map(({ type }) => type)).toContain('wait');
  expect(groq.refusals).toEqual([]);
});

it('searches with gpt-oss when the fast model cannot', async () => {
  const { search } = await setUp(undefined, { fastModel: 'qwen/qwen3.8-27b' });
  expect(await search()).toMatchObject({ hits: [SALES] });
});

it("hands over to the next back end when the day's allowance is spent", async () => {
  const { search, groq } = await setUp(undefined, {}, ['groq', 'tavily']);
  groq.fail('day-limit');
  expect(await search()).toMatchObject({ backend: 'tavily', hits: [SALES] });
});

it('is not overtaken while it takes its usual few seconds', async () => {
  const skip = skippableDeadlines();
  let answer = () => {};
  const { search, groq, tavily } = await setUp(new Promise((resolve) => (answer = resolve)), {}, ['groq', 'tavily']);
  const result = search();
  await expect.poll(() => groq.requests.length, { timeout: 3 * SECOND }).toBe(1);
  await skip(4 * SECOND);
  answer({ browsing: [{ results: [SALES] }] });
  expect(await result).toMatchObject({ backend: 'groq' });
  expect(tavily.queries).toEqual([]);
});

it('spends nothing more once another back end has answered', async () => {
  const skip = skippableDeadlines();
  let answer = () => {};
  const held = new Promise((resolve) => (answer = resolve));
  const { search, groq, events } = await setUp(held, {}, ['groq', 'tavily']);
  const overtaken = search();
  await expect.poll(() => groq.requests.length).toBe(1);
  await skip(8 * SECOND);
  expect(await overtaken).toMatchObject({ backend: 'tavily' });
  answer({ browsing: [{ results: [SALES] }] });
  expect(await search({ text: 'boilers' })).toMatchObject({ backend: 'groq' });
  expect(events).toHaveLength(1);
});

it('names the setting when the key is wrong', async () => {
  const { search } = await setUp(undefined, { apiKey: 'wrong' }, ['groq', 'tavily']);
  expect((await search()).warnings).toEqual([expect.stringContaining('GROQ_API_KEY')]);
});

it('refuses to start without Groq', async () => {
  expect(() => openWeb({ backends: ['groq'] })).toThrow(/names groq.*GROQ_API_KEY/);
  await expect(setUp(undefined, { server: { url: 'http://127.0.0.1/v1' } })).rejects.toThrow(/LLM_BASE_URL/);
});
