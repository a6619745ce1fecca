import { describe, expect, it } from 'vitest';
import { createFootnote } from '../../src/create-footnote.ts';
import { quotesSoFar } from '../../src/research/quotes.ts';
import { judging, markOf } from '../fakes/analyst.ts';
import { article, QUESTION } from '../fakes/world.ts';
import { brief, file, newRun, part, plans, setup } from './setup.ts';

const FELL = 'Heat pump sales in Europe fell 22% in 2024, to 2.2 million units';

describe('a report', () => {
  it('takes one planning and one writing call, and a free key is never refused', async () => {
    const { ask, groq, web, calls } = await setup();
    const filler = (page: number) =>
      Array.from(
        { length: 150 },
        (_, n) =>
          `Heat pump sales in Europe, region ${page}-${n}, had ${n * 7} causes. The figures and outlook of district ${n * 13 + page} were mixed.`,
      );
    for (const page of [1, 2]) web.pages[`/long${page}`] = article(`Heat pumps ${page}`, ...filler(page));

    const { kind, report, run } = await ask();
    expect(kind).toBe('report');
    expect(report).toMatch(/## Summary[\s\S]+## Sources\n\n1\. \[.+\]\(http/);
    expect([calls('plan').length, calls('reflect').length, calls('write').length]).toEqual([1, 0, 1]);
    expect(calls('write')[0].promptTokens).toBeGreaterThan(3000);
    expect(groq.refusals).toEqual([]);
    expect(run.events.filter(({ type }) => type === 'wait')).toEqual([]);
    expect(run.lines()).toEqual([
      'Planned 3 questions',
      'Searched 4 ways, read 5 of 5 pages',
      'Wrote the report',
      expect.stringMatching(/^Checked (\d+) claims: \1 confirmed$/),
    ]);
  });

  it('needs no plan at depth quick', async () => {
    const { ask, groq } = await setup();
    expect((await ask({ depth: 'quick' })).kind).toBe('answer');
    expect(groq.requests).toHaveLength(1);
  });

  it('comes from the library, with its bill', async () => {
    const footnote = await createFootnote((await setup()).settings);
    const { claims, usage } = await footnote.research(QUESTION).finally(footnote.close);
    expect(claims).toContainEqual(expect.objectContaining({ verdict: 'confirmed', quote: `${FELL}.` }));
    expect(usage.costUsd).toBeGreaterThan(0);
  });

  it('fits a small local model', async () => {
    const { ask, groq } = await setup({}, { local: 'llama.cpp' });
    const text = Array.from(
      { length: 400 },
      (_, n) => `Heat pump sales in Europe reached ${n} units in town ${n * 3}.`,
    );
    expect((await ask({ web: false, material: [file('a.md', text.join('\n\n'))] })).kind).toBe('report');
    expect(groq.refusals).toEqual([]);
  });

  it('says what it chose from files, and searches nothing with the web off', async () => {
    const { ask, search } = await setup();
    const { run } = await ask({ web: false, material: [file('a.md', `${FELL}.`), file('b.md', 'Heat pumps hum.')] });
    expect(run.lines()).toContain('Chose 2 passages from 2 sources');
    expect(search.queries).toEqual([]);
  });

  it('shows no source that the model made up', async () => {
    const { ask, web } = await setup({
      write: ({ prompt }) =>
        `${FELL}【${markOf(prompt, FELL).slice(1, -1)}†L6-L10】. Brussels has banned all boilers [41]. ` +
        'See [this study](https://invented.example/study) and https://invented.example/more.\n\n## Sources\n\n[1] https://invented.example',
    });
    const { report, sources } = await ask();
    expect(sources.map(({ url }) => url)).toEqual([`${web.url}/market`]);
    expect(report).toContain(`${FELL} [1].`);
    expect(report).not.toMatch(/invented|【|\[41\]/);
    expect(report).toMatch(/## Left out.*\n\n- Brussels has banned all boilers\./);
  });

  it.each([
    ['de', 'Wie entwickelt sich der Absatz von Wärmepumpen?', 'Der Absatz fiel 2024 in Europa um 22 %', '## Quellen'],
    ['ja', 'ヨーロッパのヒートポンプの販売はどうですか', '2024年の欧州の販売台数は22%減少した', '## 出典'],
  ])('is headed in the language of the question: %s', async (language, question, sentence, heading) => {
    const { ask } = await setup({
      plan: () => ({ json: { language, question: '', parts: [part('Sales?', 'heat pump sales Europe')] } }),
      write: ({ prompt }) => `${sentence} ${markOf(prompt, FELL)}`,
    });
    const { report, claims } = await ask({ question });
    expect(report).toContain(heading);
    expect(claims).toMatchObject([{ text: sentence, verdict: 'confirmed' }]);
  });

  it('is written in the language that the asker prefers', async () => {
    const { ask, calls } = await setup();
    expect((await ask({ language: 'es' })).report).toContain('## Fuentes');
    expect(calls('write')[0].prompt).toMatch(/Write in .*"es"/);
  });
});

describe('when the web lets it down', () => {
  it('says that search is blocked, and writes nothing', async () => {
    const { ask, search, calls } = await setup();
    search.failure = 'engines-down';
    await expect(ask()).rejects.toThrow(/^No search service would answer \(.+\)\. Try again later/);
    expect(calls('write')).toEqual([]);
  });

  it('goes on with the files it was given, and says so', async () => {
    const { ask, search } = await setup();
    search.failure = 'garbage';
    const { notes, sources } = await ask({ material: [file('a.md', `${FELL}.`)] });
    expect(sources).toMatchObject([{ title: 'a.md' }]);
    expect(notes).toEqual([expect.stringContaining('This rests only on what I was given.')]);
  });

  it('passes on that only Wikipedia answered, and that a key is wrong', async () => {
    const { ask, services } = await setup();
    const { search } = services.web;
    const warnings = ['Tavily refused TAVILY_API_KEY.'];
    services.web.search = async (...query) => ({ ...(await search(...query)), lastResort: true, warnings });
    expect((await ask()).notes).toEqual([expect.stringContaining('Only Wikipedia answered'), ...warnings]);
  });

  it.each([
    [QUESTION, 'en', 'I found nothing'],
    ['Wie läuft der Absatz von Wärmepumpen?', 'de', 'nichts gefunden'],
  ])('says that it found nothing relevant: %s', async (question, language, words) => {
    const parts = [part('Sales?', 'heat pump sales Europe')];
    const { ask, publish, calls } = await setup({ plan: () => ({ json: { language, question: '', parts } }) });
    publish({ '/cake': article('Lemon cake', 'Whisk three eggs with sugar, then fold the flour into them.') });
    const { report, sources } = await ask({ question });
    expect(report).toContain(words);
    expect([sources, calls('write')]).toEqual([[], []]);
  });

  it('lets the model read a weak match, and makes no report of it when that holds no answer', async () => {
    const { ask, publish, calls } = await setup({
      plan: plans(part('Sales?', 'heat pump sales')),
      write: () => 'No answer was found.',
      judge: judging(() => 'no_claim'),
    });
    publish({
      '/cake': article('Lemon cake', 'Heat the oven for the best cake in Europe.'),
    });
    expect(await ask()).toMatchObject({ kind: 'answer', sources: [], claims: [] });
    expect(calls('write')[0].prompt).toContain('may be beside the point');
  });

  it('goes on past pages that hang, loop or never end, with the excerpt in their place', async () => {
    const { ask, web, search, calls } = await setup();
    Object.assign(web.pages, { '/hang': { hang: true }, '/loop': { redirect: '/loop' }, '/drip': { endless: 'drip' } });
    const excerpt = 'Heat pump sales in Europe were strongest in Norway.';
    search.script = () =>
      ['/market', '/hang', '/loop', '/drip'].map((path) => ({
        url: web.url + path,
        title: path,
        excerpt: path === '/loop' ? excerpt : '',
      }));
    const { report } = await ask();
    expect(calls('write')[0].prompt).toContain(FELL);
    expect(report).toContain('search excerpt only');
    await expect.poll(() => web.requests.filter(({ open }) => open)).toEqual([]);
  });

  it('opens an address in the question without searching for it, and names one that fails', async () => {
    const { ask, web, search } = await setup();
    const { notes } = await ask({ depth: 'quick', question: `heat pump sales in ${web.url}/gone?token=abc` });
    expect(search.queries).toEqual(['heat pump sales in']);
    expect(notes).toEqual([expect.stringContaining(`I could not read ${web.url}/gone`)]);
  });
});

describe('a quotes-only brief', () => {
  it('shows a table as a table, and skips what bears on nothing', async () => {
    const { ask, web } = await setup();
    web.pages['/cake'] = article('Lemon cake', 'Whisk three eggs with sugar, then fold the flour into them.');
    const { kind, report } = await ask({}, { model: false });
    expect(kind).toBe('quotes');
    expect(report).toContain('> Quotes only');
    expect(report).toMatch(
      /> \| Country \| Heat pumps sold in 2024 \|\n> \| --- \| --- \|\n> \| France \| 546,000 \[\d\] \|/,
    );
    expect(report).not.toContain('eggs');
  });

  it('is what is left when both models have spent their day', async () => {
    const { ask, groq } = await setup();
    for (const model of ['openai/gpt-oss-120b', 'openai/gpt-oss-20b']) groq.spend(model, 'tpd', 200_000);
    const { kind, notes, report } = await ask();
    expect([kind, notes[0]]).toEqual(['quotes', expect.stringMatching(/^Quotes only.*(day|daily)/)]);
    expect(report).toContain(FELL);
  });

  it('can be made from the events of a run that was stopped', async () => {
    const stop = new AbortController();
    const { ask } = await setup({
      plan: plans(part('heat pump sales')),
      write() {
        stop.abort();
        return 'Too late.';
      },
    });
    const run = newRun(new Map(), stop.signal);
    await expect(ask({}, { run })).rejects.toThrow();
    expect(JSON.stringify(quotesSoFar(brief(), run.events))).toContain(FELL);
    expect(quotesSoFar(brief(), [])).toBeUndefined();
  });
});
