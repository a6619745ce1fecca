import { systemClock } from '../src/core/clock.ts';
import type { RunContext } from '../src/core/run-context.ts';
import { createModel } from '../src/model/create-model.ts';
import { research } from '../src/research/research.ts';
import { openSqliteStore } from '../src/store/sqlite.ts';
import { createWeb } from '../src/web/create-web.ts';
import { analyst, questionIn } from '../test/fakes/analyst.ts';
import { escapeHtml } from '../test/fakes/search/service.ts';
import { article, startWorld } from '../test/fakes/world.ts';
import { readData } from './baseline.ts';

interface Article {
  title: string;
  paragraphs: { context: string; qas: { question: string; answers: { text: string; answer_start: number }[] }[] }[];
}

const PAGES = 5;
/** Where in its page the answer sits, as a share of the page's length. */
const PLACES = [0, 0.25, 0.5, 0.75, 1];
/** What a reader that takes the top of each page would pass on, for about the same tokens. */
const OPENING_LENGTH = 3000;

const BRIEF = { web: true, date: '2026-06-01', intranet: true, conversation: [], material: [] };
const UNSAVED: RunContext = { signal: new AbortController().signal, emit() {}, step: (_, work) => work() };

const flat = (text: string): string => text.replace(/\s+/g, ' ').trim();

function sentenceAt(context: string, offset: number): string {
  return flat(
    new Intl.Segmenter('en', { granularity: 'sentence' }).segment(context).containing(offset)?.segment ?? context,
  );
}

/** How often the sentence that answers a SQuAD question is in the writer's prompt, through search, fetch and selection. */
export async function run(): Promise<void> {
  const articles: Article[] = readData('squad/dev-v1.1.json').data;
  // This planner is no help: the question is its only useful query, and the others compete for the budget.
  const script = analyst({
    plan({ prompt }) {
      const queries = [questionIn(prompt), `${topic} history`, `${topic} overview`];
      return {
        json: {
          language: 'en',
          question: '',
          parts: queries.map((query) => ({ question: query, query, answerWords: [] })),
        },
      };
    },
    write: () => 'Nothing to add.',
  });
  const world = await startWorld({ plan: 'paid', limits: { tpm: 10_000_000 }, script });
  const shared = { store: openSqliteStore(':memory:'), clock: systemClock };
  const services = { model: createModel(world.settings.model, shared), web: createWeb(world.settings.web, shared) };
  let topic = '';
  const reached = { 'top of each page': 0, quick: 0, standard: 0 };

  for (const [index, { title, paragraphs }] of articles.entries()) {
    world.web.pages[`/${index}`] = article(
      title.replaceAll('_', ' '),
      ...paragraphs.map(({ context }) => escapeHtml(context)),
    );
  }
  try {
    for (const [index, { title, paragraphs }] of articles.entries()) {
      topic = title.replaceAll('_', ' ');
      // The right page comes third, among four on other subjects.
      const pages = Array.from({ length: PAGES }, (_, rank) => (index + rank + articles.length - 2) % articles.length);
      world.search.script = () => pages.map((page) => ({ url: `${world.web.url}/${page}`, title: `Page ${page}` }));
      const opening = flat(paragraphs.map(({ context }) => context).join(' ')).slice(0, OPENING_LENGTH);

      for (const place of PLACES) {
        const { context, qas } = paragraphs[Math.round(place * (paragraphs.length - 1))];
        const [{ question, answers }] = qas;
        const sentence = sentenceAt(context, answers[0].answer_start);
        reached['top of each page'] += Number(opening.includes(sentence));
        for (const depth of ['quick', 'standard'] as const) {
          world.groq.requests.length = 0;
          await research({ ...BRIEF, question, depth }, services, UNSAVED);
          const written = world.groq.requests.find(({ schemaName }) => !schemaName)?.prompt ?? '';
          reached[depth] += Number(flat(written).includes(sentence));
        }
      }
    }
  } finally {
    await services.web.close();
    await shared.store.close();
    await world.close();
  }
  const total = articles.length * PLACES.length;
  const rows = Object.entries(reached).map(([name, hits]) => [
    name,
    { reached: `${hits} of ${total}`, '%': Number(((100 * hits) / total).toFixed(1)) },
  ]);
  console.log('The answering sentence reaches the writer (target: 11 in 12, 91.7%)');
  console.table(Object.fromEntries(rows));
}
