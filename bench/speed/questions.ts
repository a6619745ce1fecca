import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { STOP_WORDS } from '../../src/evidence/terms.ts';
import { escapeHtml } from '../../test/fakes/search/service.ts';
import { article } from '../../test/fakes/world.ts';
import { DATA, readData } from '../baseline.ts';

export interface Page {
  title: string;
  html: string | Buffer;
  paragraphs: string[];
  /** Milliseconds before it answers. */
  delay: number;
}

export interface Question {
  text: string;
  /** What any contender's planner makes of it. The first part is the question in keywords, and `answer` a sentence. */
  parts: { question: string; query: string; answer: string }[];
  /** The pages that a search returns, best first, by query. */
  results: Map<string, Page[]>;
}

interface Paragraph {
  context: string;
  qas: { question: string; answers: { answer_start: number }[] }[];
}

type Random = () => number;

export const ORDINARY_MS = { least: 200, most: 1000 };
const SLOW_MS = 5000;
const PARTS = 4;
const RESULTS = 5;
/** The page that answers a query is among this many of its results, so every contender opens it. */
const TOP = 3;

export const flat = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

/**
 * A question on each SQuAD article. The article is cut into a page for each part of the plan, and the other results
 * are real pages as their sites served them. Every third question finds its answer only through the plan.
 */
export function questions(count: number): Question[] {
  const articles: { title: string; paragraphs: Paragraph[] }[] = readData('squad/dev-v1.1.json').data;
  const ids = readdirSync(join(DATA, 'wcxb/html')).map((file) => file.replace('.html.gz', ''));

  return articles.slice(0, count).map(({ title, paragraphs }, index) => {
    const random = seeded(index + 1);
    const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)];
    const topic = decodeURIComponent(title).replaceAll('_', ' ');
    const size = Math.ceil(paragraphs.length / PARTS);
    const parts = Array.from({ length: PARTS }, (_, part) => {
      const at = ((part + index) % PARTS) * size;
      const own = paragraphs.slice(at, at + size);
      const { context, qas } = pick(own);
      const { question, answers } = pick(qas);
      const texts = own.map(({ context }) => context);
      const page = { title: topic, html: article(topic, ...texts.map(escapeHtml)), paragraphs: texts };
      return {
        question: flat(question),
        query: keywords(`${topic} ${question}`),
        answer: flat(sentences.segment(context).containing(answers[0].answer_start)?.segment ?? context),
        page: { ...page, delay: delay(random, part > 0) },
      };
    });

    function resultsWith(page: Page): Page[] {
      const others = Array.from({ length: RESULTS - 2 }, () => realPage(pick(ids), delay(random, true)));
      const related = pick(parts.slice(1).filter((part) => part.page !== page)).page;
      return others
        .toSpliced(Math.floor(random() * others.length), 0, related)
        .toSpliced(Math.floor(random() * TOP), 0, page);
    }
    const text = `${topic}: ${parts[0].question}`;
    const results = new Map(parts.map(({ query, page }) => [query, resultsWith(page)]));
    results.set(text, resultsWith(parts[index % 3 === 2 ? 1 : 0].page));
    return { text, parts, results };
  });
}

function delay(random: Random, mayHang: boolean): number {
  const lot = random();
  if (lot < 1 / 10) return SLOW_MS;
  if (mayHang && lot < 1 / 10 + 1 / 30) return Number.POSITIVE_INFINITY;
  return ORDINARY_MS.least + random() * (ORDINARY_MS.most - ORDINARY_MS.least);
}

function realPage(id: string, delay: number): Page {
  const { title, main_content } = readData(`wcxb/ground-truth/${id}.json`).ground_truth;
  const html = gunzipSync(readFileSync(join(DATA, `wcxb/html/${id}.html.gz`)));
  return { title: title ?? '', html, paragraphs: (main_content ?? '').split(/\n+/), delay };
}

function keywords(text: string): string {
  const words = text.match(/[\p{L}\d]+/gu) ?? [];
  return [...new Set(words.filter((word) => !STOP_WORDS.has(word.toLowerCase())))].slice(0, 8).join(' ');
}

function seeded(seed: number): Random {
  let draws = 0;
  return () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
}
