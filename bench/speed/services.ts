import { setTimeout } from 'node:timers/promises';
import { addUsage, noUsage } from '../../src/core/usage.ts';
import { DEFAULT_MODELS, GROQ_PRICES, usageOf } from '../../src/model/catalog.ts';
import { groqSpeeds, startGroq } from '../../test/fakes/groq.ts';
import { fakeSearxng } from '../../test/fakes/search/searxng.ts';
import { fakeWeb } from '../../test/fakes/web.ts';
import { bm25 } from '../baseline.ts';
import { flat, ORDINARY_MS, type Page, type Question } from './questions.ts';
import { claimsIn, scriptFor } from './script.ts';

export type Plan = 'paid' | 'free';

export type Services = Awaited<ReturnType<typeof startServices>>;

const SPEEDS = Object.fromEntries(
  Object.entries(groqSpeeds).map(([model, { write }]) => [model, { waitMs: 200, read: 10_000, write }]),
);
const SEARCH_MS = 700;
/** One more round trip, which only Footnote makes. */
const ROBOTS_MS = 100;
const EXCERPT_LENGTH = 300;

/** Groq and a search service, at their simulated speeds. */
export async function startServices(plan: Plan) {
  const groq = await startGroq({ plan, speeds: SPEEDS });
  const search = await fakeSearxng();

  /** Puts each of the question's pages on a new site, lets `work` research it, and says what the services saw. */
  async function pose<Result>(question: Question, work: () => Promise<Result>) {
    const sites = new Map<Page, Awaited<ReturnType<typeof fakeWeb>>>();
    for (const page of new Set([...question.results.values()].flat())) sites.set(page, await siteOf(page));
    const hits = [...question.results].map(([query, pages]) => {
      const own = pages.map((page) => ({ ...hitOn(page, query), url: `${sites.get(page)?.url}/page` }));
      return [query, own] as const;
    });
    search.script = (query) => setTimeout(SEARCH_MS, new Map(hits).get(query) ?? []);
    groq.script = scriptFor(question);
    try {
      const result = await work();
      const asked = [...sites].filter(([, site]) => site.requests.length > 0).map(([page]) => page);
      return { ...result, ...account(question, asked) };
    } finally {
      await Promise.all([...sites.values()].map((site) => site.close()));
    }
  }

  function account({ parts }: Question, pages: Page[]) {
    const calls = groq.answered.splice(0).map(({ request, usage }) => {
      const { waitMs, read, write } = SPEEDS[request.model];
      const tokens = { input: usage.prompt_tokens, cached: 0, output: usage.completion_tokens };
      const ms = waitMs + 1000 * (tokens.input / read + tokens.output / write);
      return { ...request, ms, usage: usageOf(tokens, GROQ_PRICES[request.model]) };
    });
    const writing = calls.filter(({ model, schemaName }) => model === DEFAULT_MODELS.main && !schemaName);
    const planning = calls.find(({ schemaName }) => schemaName === 'plan');
    const slowestPage = Math.max(...pages.map(({ delay }) => delay).filter((delay) => delay <= ORDINARY_MS.most));
    return {
      ...calls.map(({ usage }) => usage).reduce(addUsage, noUsage),
      refusals: groq.refusals.splice(0).length,
      reached: parts.map(({ answer }) => writing.some(({ prompt }) => flat(prompt).includes(answer))),
      judged: calls.reduce((sum, { prompt }) => sum + claimsIn(prompt), 0),
      floor: planning && writing[0] && planning.ms + SEARCH_MS + slowestPage + writing[0].ms,
    };
  }

  return {
    pose,
    env: { ...groq.env, ...search.env, FOOTNOTE_ALLOW_HOSTS: '127.0.0.1' },
    close: () => Promise.all([groq.close(), search.close()]),
  };
}

function siteOf({ html, delay }: Page) {
  return fakeWeb({
    '/robots.txt': { body: 'User-agent: *\nDisallow: /admin/', delay: ROBOTS_MS },
    '/page': Number.isFinite(delay) ? { body: html, delay } : { hang: true },
  });
}

/** The excerpt is the start of the paragraph that best matches the query. */
function hitOn({ title, paragraphs }: Page, query: string) {
  const [best] = bm25(paragraphs.map((text) => ({ text })))(query, Number.POSITIVE_INFINITY);
  return { title, excerpt: (best?.text ?? paragraphs[0]).slice(0, EXCERPT_LENGTH) };
}
