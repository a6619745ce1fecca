import { describe, expect, it } from 'vitest';
import { article } from '../fakes/world.ts';
import { file, type newRun, part, plans, setup } from './setup.ts';

const SALES = 'heat pump sales Europe';
const plan = plans(part('How many were sold?', SALES));

describe('while the plan is being written', () => {
  const parts = ['one', 'two', 'three', 'four', 'five', 'six'].map((word) => part(`${word}?`, `${SALES} "${word}"`));
  const queriesBefore = (purpose: string, events: ReturnType<typeof newRun>['events']) =>
    events
      .slice(
        0,
        events.findIndex((event) => event.type === 'model' && event.purpose === purpose),
      )
      .flatMap((event) => (event.type === 'search' ? event.query : []));

  it('its queries are searched for already, no more than it may hold and each once', async () => {
    const { ask, search } = await setup({ plan: plans(...parts) });
    const { run } = await ask({ question: SALES });
    const wanted = [SALES, ...parts.slice(0, 5).map(({ query }) => query)];
    expect(queriesBefore('plan', run.events)).toEqual(wanted);
    expect(search.queries.toSorted()).toEqual(wanted.toSorted());
  });

  it('nothing is searched for when the web is off', async () => {
    const { ask, search } = await setup({ plan: plans(...parts) });
    await ask({ web: false, material: [file('a.md', 'Heat pump sales in Europe fell.')] });
    expect(search.queries).toEqual([]);
  });

  it.each([
    ['in a code fence, after some words', (json) => `Here is the "query" plan:\n\`\`\`json\n${json}\n\`\`\``],
    ['with a part of the empty shape left in', (json) => json.replace('[', `[${JSON.stringify(part('', ' '))},`)],
  ])('a plan %s is read in one call, and only its queries are searched for', async (_, sloppy) => {
    const reply = sloppy(JSON.stringify({ parts: [parts[0]], question: '', language: 'en' }));
    const { ask, calls } = await setup({ plan: () => reply });
    const { run } = await ask({ question: SALES });
    expect(calls('plan')).toHaveLength(1);
    expect(queriesBefore('write', run.events)).toEqual([SALES, parts[0].query]);
  });

  it('a model that breaks the shape is asked again, and held to it', async () => {
    const { ask, calls } = await setup({ plan: ({ body }) => (body.stream ? 'First, look up the sales.' : plan()) });
    const { run } = await ask();
    expect(calls('plan').map(({ body }) => body.response_format?.json_schema?.strict)).toEqual([undefined, true]);
    expect(run.lines()).toContain('Planned 1 question');
  });
});

describe('a slow page', () => {
  const GENERAL = article('Heating', 'Heat pump sales in Europe are counted each year by the trade.');

  async function research(slow: object, excerpt: string) {
    const { ask, web, search, calls } = await setup({ plan });
    Object.assign(web.pages, { '/general': GENERAL, '/slow': slow });
    search.script = () => [
      { url: `${web.url}/general`, title: 'Heating', excerpt: 'Heat pumps, counted by the trade.' },
      { url: `${web.url}/slow`, title: 'Slow', excerpt },
    ];
    await ask({ question: SALES });
    return calls('write')[0].prompt;
  }

  it('is waited for when its excerpt is clearly the best match, though another page echoes the query', async () => {
    const body = article('Sales', 'Heat pump sales in Europe fell. The trade sold 2.2 million units in 2024.');
    expect(await research({ body, delay: 1600 }, 'Heat pump sales in Europe fell.')).toContain('2.2 million');
  });
});

describe('a search result on another subject', () => {
  const pages = {
    '/sales': article('Sales', 'Heat pump sales in Europe fell 22% in 2024.'),
    '/cake': article('Lemon cake', 'Whisk three eggs with sugar, then fold the flour into them.'),
  };
  async function written(parts: object[], more = {}) {
    const { ask, publish, calls } = await setup({ plan: plans(...parts) });
    publish(pages);
    await ask({ question: SALES, ...more });
    return calls('write')[0].prompt;
  }

  it("is kept from the writer once there is enough, while the asker's own file is not", async () => {
    const prompt = await written([part(SALES)], { material: [file('note.md', 'The board meets on Friday.')] });
    expect(prompt).not.toContain('Whisk');
    expect(prompt).toContain('The board meets on Friday.');
  });

  it.each([
    ['a sub-question has found nothing', part('Which subsidies exist?')],
    ['it may be a second hop', part(SALES, `${SALES} 2024`, { needsEarlier: true })],
  ])('stays while %s', async (_, second) => {
    expect(await written([part(SALES), second])).toContain('Whisk');
  });

  it('stays in a quick answer, where no plan rules a second hop out', async () => {
    expect(await written([], { depth: 'quick' })).toContain('Whisk');
  });
});
