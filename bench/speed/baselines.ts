import { load } from 'cheerio/slim';
import { decode, encode } from 'gpt-tokenizer/encoding/o200k_base';
import Groq from 'groq-sdk';
import { DEFAULT_MODELS } from '../../src/model/catalog.ts';
import { bm25 } from '../baseline.ts';
import { PROMPTS } from './baseline-prompts.ts';

export interface Job {
  design: keyof typeof DESIGNS;
  question: string;
  env: Record<string, string>;
}

/** Milliseconds from the job's start. One that was refused for good has no report. */
export interface Times {
  firstStep?: number;
  report?: number;
}

interface Hit {
  url: string;
  title: string;
  content: string;
}

interface Means {
  ask(system: string, user: string, cap?: number): Promise<string>;
  search(query: string): Promise<Hit[]>;
}

const PAGE_TIMEOUT_MS = 4000;
const CONTEXT_TOKENS = 10_000;
const CHUNK = /\S.{0,999}(?=\s|$)/gs;
const ROUNDS = 3;
const LOOP_RESULTS = 3;
const LOOP_PAGE_TOKENS = 1000;
/** No larger than each reply needs, since a free key counts the cap. */
const CAPS = { short: 300, summary: 700, report: 2000 };

const DESIGNS = { 'one pass': onePass, loop };

async function onePass(question: string, { ask, search }: Means): Promise<string> {
  const role = await ask(PROMPTS.role, `Task: ${question}`);
  const queries: string[] = [question, ...JSON.parse(await ask(PROMPTS.queries, `${role}\n\nTask: ${question}`))];
  const pages = new Map<string, Promise<{ url: string; title: string; text: string }[]>>();
  const chunksOf = async ({ url, title, content }: Hit) =>
    (((await read(url)) || content).match(CHUNK) ?? []).map((text) => ({ url, title, text }));
  await Promise.all(
    queries.map(async (query) => {
      for (const hit of await search(query)) if (!pages.has(hit.url)) pages.set(hit.url, chunksOf(hit));
    }),
  );
  const best = bm25((await Promise.all(pages.values())).flat())(queries.join(' '), CONTEXT_TOKENS);
  const context = [...pages.keys()].flatMap((url) => {
    const own = best.filter((chunk) => chunk.url === url);
    return own[0] ? `Source: ${url}\nTitle: ${own[0].title}\n${own.map(({ text }) => text).join('\n')}` : [];
  });
  return ask(PROMPTS.report, [role, ...context, `Task: ${question}`].join('\n\n'), CAPS.report);
}

/** The last reflection would lead to nothing, so it is spared. */
async function loop(question: string, { ask, search }: Means): Promise<string> {
  const topic = `Topic: ${question}`;
  let summary = '';
  let gap = '';
  for (let round = 1; ; round++) {
    const { query } = JSON.parse(await ask(PROMPTS.query, `${topic}\n\nGap: ${gap}`));
    const results = (await search(query)).slice(0, LOOP_RESULTS).map(async ({ url, title, content }) => {
      const opening = encode((await read(url)).slice(0, 8 * LOOP_PAGE_TOKENS)).slice(0, LOOP_PAGE_TOKENS);
      return `Source: ${url}\nTitle: ${title}\nExcerpt: ${content}\nText: ${decode(opening)}`;
    });
    const material = [topic, `Summary so far: ${summary}`, ...(await Promise.all(results))].join('\n\n');
    if (round === ROUNDS) return ask(PROMPTS.lastSummary, material, CAPS.report);
    summary = await ask(PROMPTS.summary, material, CAPS.summary);
    gap = await ask(PROMPTS.reflect, `${topic}\n\nSummary: ${summary}`);
  }
}

async function read(url: string): Promise<string> {
  try {
    const $ = load(await (await fetch(url, { signal: AbortSignal.timeout(PAGE_TIMEOUT_MS) })).text());
    $('head, script, style, nav, header, footer, aside').remove();
    $('p, li, h1, h2, h3, td').append(' ');
    return $.text().replace(/\s+/g, ' ').trim();
  } catch {
    return '';
  }
}

/** Its first visible step is the first reply of its model. The SDK waits and retries when it is told to. */
async function perform({ design, question, env }: Job): Promise<Times> {
  const groq = new Groq({ apiKey: env.GROQ_API_KEY, baseURL: env.GROQ_BASE_URL });
  const started = performance.now();
  const times: Times = {};
  const means: Means = {
    async ask(system, user, cap = CAPS.short) {
      const { choices } = await groq.chat.completions.create({
        model: DEFAULT_MODELS.main,
        messages: [
          { role: 'system', content: system },
          { role: 'user', content: user },
        ],
        max_completion_tokens: cap,
        reasoning_effort: 'low',
      });
      times.firstStep ??= performance.now() - started;
      return choices[0].message.content ?? '';
    },
    async search(q) {
      const response = await fetch(`${env.SEARXNG_URL}/search?${new URLSearchParams({ q, format: 'json' })}`);
      return (await response.json()).results;
    },
  };
  try {
    await DESIGNS[design](question, means);
    times.report = performance.now() - started;
  } catch (error) {
    if (!(error instanceof Groq.APIError)) throw error;
  }
  return times;
}

// This is a process of its own, which stays up as a server would: start-up is not counted against a baseline.
process.on('message', async ({ id, job }: { id: number; job: Job }) => process.send?.({ id, ...(await perform(job)) }));
process.send?.('ready');
