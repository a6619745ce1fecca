import { describe, expect, it } from 'vitest';
import { MINUTE } from '../../src/core/clock.ts';
import { earlierOf } from '../../src/research/brief.ts';
import { parseOptions } from '../../src/research/options.ts';
import { markOf, questionIn } from '../fakes/analyst.ts';
import type { GroqRequest } from '../fakes/groq.ts';
import { article } from '../fakes/world.ts';
import { file, newRun, part, plans, setup } from './setup.ts';

const followsUp = (...followUps: object[]) => ({ json: { notes: [], followUps } });

describe('standard depth', () => {
  const OWNER = 'The Aurora kettle is made by Brightwell';
  const FOUNDER = 'Brightwell was founded by Ines Varga in Porto';
  const pages = {
    '/kettle': article('Aurora kettle', `${OWNER}.`),
    '/firm': article('Company history', `${FOUNDER}.`),
  };

  it('finds the second hop of a two-hop question, and keeps the first', async () => {
    const { ask, publish } = await setup({
      plan: plans(
        part('Who makes it?', 'Aurora kettle'),
        part('Who founded that?', 'Aurora kettle maker', { needsEarlier: true }),
      ),
      reflect: ({ prompt }) => ({
        json: {
          notes: [{ fact: OWNER, passage: Number(markOf(prompt, OWNER).slice(1, -1)) }],
          followUps: [part('Who founded it?', `${/made by (\w+)/.exec(prompt)?.[1]} founded`)],
        },
      }),
      write: ({ prompt }) => `${OWNER} ${markOf(prompt, OWNER)}. ${FOUNDER} ${markOf(prompt, FOUNDER)}.`,
    });
    publish(pages, (query) => [query.includes('Brightwell') ? '/firm' : '/kettle']);
    const { claims, run } = await ask({ question: 'Who founded the maker of the Aurora kettle?' });
    expect(claims.map(({ verdict }) => verdict)).toEqual(['confirmed', 'confirmed']);
    expect(run.lines()).toContain('Round 2: Searched 1 way, read 1 of 1 page');
    expect(run.events).toContainEqual({ type: 'search', step: 'gather:2', query: 'Brightwell founded' });
  });

  it('tries other words, once, for a sub-question that found nothing', async () => {
    const { ask, calls, search } = await setup({
      plan: plans(part('heat pump sales'), part('What about tariffs?', 'import tariffs China')),
      reflect: () => followsUp(part('Duties?', 'customs duties compressors'), part('Again?', 'import tariffs China')),
    });
    await ask();
    expect(calls('reflect')).toHaveLength(1);
    expect(calls('reflect')[0].prompt).toContain('import tariffs China; found little');
    expect(search.queries.slice(3)).toEqual(['customs duties compressors']);
  });

  it("leaves a free key's minute to the check when it only looks for other words", async () => {
    const { ask, calls, publish } = await setup({ plan: plans(part('heat pump sales'), part('import tariffs China')) });
    const facts = Array.from(
      { length: 200 },
      (_, n) => `Heat pump sales in district ${n} came to ${900 + 13 * n} units.`,
    );
    publish({ '/districts': article('Districts', ...facts) });
    await ask();
    expect(calls('reflect')[0].prompt).toContain('Heat pump sales in district');
    expect(calls('write')[0].promptTokens).toBeGreaterThan(3000);
    expect(calls('reflect')[0].promptTokens).toBeLessThan(1400);
  });

  it('still writes the report when reflecting fails', async () => {
    const { ask } = await setup({ reflect: () => 'No.' });
    expect((await ask({ rounds: 2 })).kind).toBe('report');
  });
});

describe('deep research', () => {
  const TOPICS = ['prices', 'subsidies', 'installers', 'refrigerants', 'noise', 'exports', 'grids', 'factories'];

  /** Each query finds a long page of its own, and each researcher always has one more thing to look up. */
  async function study(plan: 'free' | 'paid', parts = {}) {
    let asked = 0;
    const world = await setup(
      {
        plan: plans(...TOPICS.map((topic) => part(`What about ${topic}?`, `${topic} survey`))),
        reflect({ prompt }: GroqRequest) {
          const topic = TOPICS.find((each) => questionIn(prompt).includes(each));
          return {
            json: {
              notes: [{ fact: `Much is known of ${topic}.`, passage: 1 }],
              followUps: [part('More?', `${topic} audit${++asked}`)],
            },
          };
        },
        ...parts,
      },
      { plan },
    );
    world.search.script = (query) => {
      const path = `/${query.replace(/\W/g, '-')}`;
      const line = (n: number) =>
        `The ${query} counted ${1000 + n * 37} cases in district ${n}. Officials there spoke of ${n * 11} visits, ${n * 5} letters and ${n * 3} calls over ${n + 2} weeks, and promised a fuller account once the season had ended.`;
      world.web.pages[path] = article(query, ...Array.from({ length: 90 }, (_, n) => line(n)));
      return [{ url: world.web.url + path, title: query }];
    };
    return world;
  }

  it('shrinks on a free key, says how long it will take, and is never refused', async () => {
    const { ask, groq, calls, clock } = await study('free');
    const start = clock.now();
    const { report, run } = await ask({ depth: 'deep' });
    const [, minutes] =
      /^Planned 4 questions in 2 rounds: about (\d+) min on a free Groq key$/.exec(run.lines()[0]) ?? [];
    expect(Math.abs((clock.now() - start) / MINUTE - Number(minutes))).toBeLessThan(2);
    expect(groq.refusals).toEqual([]);
    expect([calls('reflect').length, calls('write').length]).toEqual([4, 5]);
    expect(report.match(/^## .*/gm)).toEqual([
      '## Summary',
      '## Key findings',
      ...TOPICS.slice(0, 4).map((topic) => `## What about ${topic}?`),
      '## Sources',
    ]);
  });

  it('reads more on a paid key, and cites the right source in every section', async () => {
    const { ask, calls } = await study('paid');
    const { claims, sources, run } = await ask({ depth: 'deep' });
    expect(run.lines()[0]).toBe('Planned 8 questions');
    expect([calls('reflect').length, calls('write').length]).toEqual([16, 9]);
    expect(calls('write')[0].promptTokens).toBeGreaterThan(3500);
    for (const {
      text,
      sources: [number],
    } of claims)
      expect(text).toContain(sources[number - 1].title);
  });

  it('takes as many rounds as it is told', async () => {
    const { ask, calls } = await study('free');
    await ask({ depth: 'deep', rounds: 1 });
    expect(calls('reflect')).toEqual([]);
  });

  it('ends early when a round adds nothing, and repeats nothing in its sections', async () => {
    let asked = 0;
    const { ask, calls } = await setup(
      { reflect: () => followsUp(part('More?', `heat pump sales ${++asked}`)) },
      { plan: 'paid' },
    );
    const { findings } = await ask({ depth: 'deep', rounds: 9 });
    expect(calls('reflect')).toHaveLength(3);
    expect(
      JSON.stringify(findings.sections.slice(2)).match(/"text":"Heat pump sales in Europe fell 22%/g),
    ).toHaveLength(1);
  });

  it('revises its plan when the notes call for it', async () => {
    const { ask, calls } = await study('free', {
      revise: () => ({ json: { drop: [2], add: [part('What about leasing?', 'leasing survey')] } }),
    });
    const { report, run } = await ask({ depth: 'deep' });
    expect(calls('revise')[0].prompt).toContain('Much is known of subsidies.');
    expect(report).toContain('## What about leasing?');
    expect(report).not.toContain('## What about subsidies?');
    expect(run.events.filter(({ type }) => type === 'plan')).toHaveLength(2);
  });

  it('keeps the sections that were written when another fails', async () => {
    const write = ({ prompt }: GroqRequest) =>
      prompt.includes('Your section answers: What about prices')
        ? /^\[1\] .*?\./m.exec(prompt)?.[0].slice(4).concat(' [1]')
        : '';
    const { ask } = await study('paid', {
      write,
      plan: plans(part('What about prices?', 'prices survey'), part('What about noise?', 'noise survey')),
    });
    const { kind, notes, claims } = await ask({ depth: 'deep', rounds: 1 });
    expect([kind, claims.length]).toEqual(['report', 1]);
    expect(notes).toEqual([expect.stringContaining('"What about noise?"'), expect.stringContaining('the summary')]);
  });

  it('repeats no call when it is replayed from any of its steps', async () => {
    const { ask, groq } = await study('paid', {
      plan: plans(part('What about prices?', 'prices survey'), part('What about noise?', 'noise survey')),
    });
    const whole = await ask({ depth: 'deep', rounds: 2 });
    const steps = [...whole.run.saved];
    const isCall = ([key]: string[]) => /^(plan|reflect|revise|write|judge)/.test(key);
    for (let kept = 1; kept <= steps.length; kept++) {
      const before = groq.requests.length;
      const { kind } = await ask({ depth: 'deep', rounds: 2 }, { run: newRun(new Map(steps.slice(0, kept))) });
      expect([kind, groq.requests.length - before]).toEqual(['report', steps.slice(kept).filter(isCall).length]);
    }
    expect((await ask({ depth: 'deep', rounds: 2 }, { run: newRun(whole.run.saved) })).report).toBe(whole.report);
  });

  it.each(['0', '2.5', 'many', '11'])('refuses %s rounds', (rounds) => {
    expect(() => parseOptions({ rounds }, 0)).toThrow('Use a whole number from 1 to 10.');
  });
});

describe('what the asker adds', () => {
  it('shapes the next queries and the writing, and outlives a restart', async () => {
    const said: string[] = [];
    const { ask, calls, search } = await setup({
      plan() {
        said.push('only Germany, please');
        return plans(part('heat pump sales'))();
      },
      reflect: ({ prompt }) =>
        followsUp(part('Germany?', prompt.includes('only Germany') ? 'heat pump sales Germany' : '')),
    });
    const { run, notes } = await ask({ steering: () => said });
    expect(search.queries.at(-1)).toBe('heat pump sales Germany');
    expect(notes).toEqual([]);

    const beforeWriting = [...run.saved].filter(([key]) => !/write|check|judge|end/.test(key));
    await ask({ steering: () => [] }, { run: newRun(new Map(beforeWriting)) });
    expect(calls('write').map(({ prompt }) => prompt.includes('- only Germany, please'))).toEqual([true, true]);
  });

  it.each(['standard', 'deep'] as const)('is left unread once it can change nothing: %s', async (depth) => {
    const { ask, calls } = await setup({}, { plan: 'paid' });
    const writtenWhenRead = new Set();
    await ask({
      depth,
      steering() {
        writtenWhenRead.add(calls('write').length);
        return [];
      },
    });
    expect([...writtenWhenRead]).toEqual([0]);
  });
});

it.each(['standard', 'deep'] as const)(
  'keeps what is private out of every prompt that makes queries: %s',
  async (depth) => {
    const { ask, groq, calls, web, search } = await setup(
      { reflect: () => followsUp(part('More?', 'heat pump prices')) },
      { plan: 'paid' },
    );
    search.script = () => [{ url: `${web.url}/market`, title: 'Market' }];
    web.pages['/wiki'] = article(
      'Heat pump sales in Europe',
      'Our heat pump sales in Europe hang on project SECRET-PAGE.',
    );
    const fact = (text: string, searchable?: boolean) => ({
      source: { kind: 'fact' as const, title: 'Memory' },
      text,
      searchable,
    });
    await ask({
      depth,
      rounds: 3,
      question: `how are heat pump sales doing in Europe? ${web.url}/wiki`,
      material: [file('deal.md', 'Heat pump sales in Europe are why we will buy SECRET-FILE.')],
      background: [fact('I am interviewing at SECRET-FACT.'), fact('We sell in Sweden.', true)],
    });
    const planning = groq.requests.filter(({ schemaName = '' }) => /plan|reflect|revise/.test(schemaName));
    expect(calls('reflect')[0].prompt).toContain('fell 22%');
    expect(calls('plan')[0].prompt).toContain('We sell in Sweden.');
    expect(planning.map(({ prompt }) => prompt).join()).not.toContain('SECRET');
    const written = calls('write')
      .map(({ prompt }) => prompt)
      .join();
    for (const secret of ['SECRET-PAGE', 'SECRET-FILE', 'SECRET-FACT']) expect(written).toContain(secret);
  },
);

it('goes deeper from the pages of an earlier report, never from its words', async () => {
  const { ask, calls, search } = await setup();
  const { findings } = await ask({
    material: [file('deal.md', 'Heat pump sales in Europe are why we will buy Initech.')],
  });
  const earlier = earlierOf(findings);
  expect(JSON.stringify(findings)).toContain('Initech');
  expect(earlier.outline.join()).not.toContain('Initech');

  search.script = () => [];
  const { sources } = await ask({ question: 'heat pump sales in Europe, in depth', earlier });
  expect(sources.map(({ url }) => url).sort()).toEqual(earlier.addresses.toSorted());
  for (const purpose of ['plan', 'write']) expect(calls(purpose)[1].prompt).toContain(`- ${earlier.outline[0]}`);
});
