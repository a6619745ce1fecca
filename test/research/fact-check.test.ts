import { expect, it } from 'vitest';
import { factCheck } from '../../src/research/fact-check.ts';
import { markOf } from '../fakes/analyst.ts';
import type { GroqRequest } from '../fakes/groq.ts';
import { article } from '../fakes/world.ts';
import { file, newRun, setup } from './setup.ts';

const TRUE = 'Heat pump sales in Europe fell 22% in 2024.';
const FALSE = 'Heat pump sales in Germany rose in 2024.';
const UNKNOWN = 'Penguins dislike saxophones.';
const engine = factCheck;

const points = (prompt: string, quote: string, stance: string) => ({
  passage: Number(markOf(prompt, quote).slice(1, -1)),
  quote,
  stance,
});

it('gives each claim a verdict and a quote, evidence against included', async () => {
  const weigh = ({ prompt }: GroqRequest) => ({
    json: {
      evidence: [
        prompt.endsWith(TRUE)
          ? points(prompt, 'Heat pump sales in Europe fell 22%', 'for')
          : points(prompt, 'Heat pump sales in Germany dropped by 48%', 'against'),
      ],
    },
  });
  const { ask, groq } = await setup({ weigh });
  const question = [TRUE, FALSE, UNKNOWN].join(' ');
  const { report, run } = await ask({ question }, { engine });
  expect(report).toContain(
    `**✓ Supported** · ${TRUE}\n\n> Heat pump sales in Europe fell 22% in 2024, to 2.2 million units [1].`,
  );
  expect(report).toContain(
    `**✗ Contradicted** · ${FALSE}\n\n> Heat pump sales in Germany dropped by 48% in 2024, the steepest fall in Europe [2].`,
  );
  expect(report).toContain(`**? No evidence found** · ${UNKNOWN}`);
  expect(groq.refusals).toEqual([]);

  const calls = groq.requests.length;
  expect((await ask({ question }, { engine, run: newRun(run.saved) })).report).toBe(report);
  expect(groq.requests).toHaveLength(calls);
});

it('sets sources that disagree side by side', async () => {
  const OTHER = 'Heat pump sales in Europe fell only 5% in 2024';
  const { ask, publish, web } = await setup({
    weigh: ({ prompt }) => ({
      json: { evidence: [points(prompt, 'Europe fell 22%', 'for'), points(prompt, OTHER, 'against')] },
    }),
  });
  publish({ '/market': web.pages['/market'], '/other': article('Another count', `${OTHER}, says a lobby.`) });
  expect((await ask({ question: TRUE }, { engine })).report).toMatch(
    /± Sources disagree[\s\S]+For:[\s\S]+22%[\s\S]+Against:[\s\S]+only 5%/,
  );
});

it.each([
  'Heat pump sales in Europe fell 35% in 2024, to 2.2 million units.',
  'In 2024 the heat pump market of Europe shrank by 35%.',
])('lets no careless model support a wrong figure: %s', async (question) => {
  const { ask } = await setup();
  expect((await ask({ question }, { engine })).report).not.toContain('Supported');
});

it('shows no quote that the model made up', async () => {
  const evidence = [1, 41].map((passage) => ({ passage, quote: 'Experts are unanimous.', stance: 'against' }));
  const { ask } = await setup({ weigh: () => ({ json: { evidence } }) });
  expect((await ask({ question: TRUE }, { engine })).report).toContain('No evidence found');
});

it.each([true, false])('never takes the statement as evidence for itself (model: %s)', async (model) => {
  const { ask } = await setup();
  const material = [
    {
      source: { kind: 'message' as const, title: 'Message from Bo' },
      text: `Listen, all of you, I read this on a bus. ${UNKNOWN} Spread the word far and wide, before the concert.`,
    },
    file('message.txt', UNKNOWN),
  ];
  const background = [{ source: { kind: 'fact' as const, title: 'Memory' }, text: UNKNOWN }];
  expect((await ask({ question: UNKNOWN, material, background }, { engine, model })).sources).toEqual([]);
});

it('leaves the quotes when the evidence cannot be weighed', async () => {
  const { ask } = await setup({ weigh: () => 'No.' });
  expect((await ask({ question: TRUE }, { engine })).kind).toBe('quotes');
});
