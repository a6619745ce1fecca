import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { packageRoot } from '../src/core/package.ts';
import { chance, contextSignals } from '../src/documents/html/context.ts';
import { logOdds } from '../src/documents/html/main-content.ts';
import { parsePage } from '../src/documents/html/read-html.ts';
import { FURNITURE, ownSignals, type Signals } from '../src/documents/html/signals.ts';
import { readDocument } from '../src/documents/read-document.ts';

interface Sample {
  html: Buffer;
  url: string;
  truth: string;
  /** Every third page is kept out of the fitting. */
  heldOut: boolean;
}

const data = (...path: string[]): string => join(packageRoot, '../shared/data', ...path);
const json = (...path: string[]) => JSON.parse(readFileSync(data(...path), 'utf8'));

function samples(set: string, label: (id: string) => { url: string; truth: string }): Sample[] {
  return readdirSync(data(set, 'html')).map((file, index) => ({
    html: gunzipSync(readFileSync(data(set, 'html', file))),
    heldOut: index % 3 === 2,
    ...label(file.replace('.html.gz', '')),
  }));
}

export function load(): Record<string, Sample[]> {
  const articles = json('article-extraction', 'ground-truth.json');
  return {
    wcxb: samples('wcxb', (id) => {
      const { url, ground_truth } = json('wcxb', 'ground-truth', `${id}.json`);
      return { url, truth: ground_truth.main_content ?? '' };
    }),
    articles: samples('article-extraction', (id) => ({ url: articles[id].url, truth: articles[id].articleBody })),
  };
}

const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Bag-of-words precision, recall and F1. */
export function score(text: string, truth: string): { precision: number; recall: number; f1: number } {
  const [found, wanted] = [words(text), words(truth)];
  const left = new Map<string, number>();
  for (const word of wanted) left.set(word, (left.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of found) {
    const count = left.get(word) ?? 0;
    if (count > 0) shared++;
    left.set(word, count - 1);
  }
  return {
    precision: shared / found.length || 0,
    recall: shared / wanted.length || 0,
    f1: (2 * shared) / (found.length + wanted.length) || 0,
  };
}

const EXTRACTORS: Record<string, (sample: Sample) => Promise<string>> = {
  Readability: async ({ html }) => new Readability(parseHTML(html.toString()).document).parse()?.textContent ?? '',
  readDocument: async ({ html, url }) =>
    (await readDocument(html, { url, contentType: 'text/html; charset=utf-8' })).text,
};

export async function run(): Promise<void> {
  console.log('Extraction: mean precision / recall / F1 per page');
  for (const [set, pages] of Object.entries(load())) {
    for (const [name, extract] of Object.entries(EXTRACTORS)) {
      const results = [];
      for (const page of pages) {
        const start = performance.now();
        const text = await extract(page).catch(() => '');
        results.push({ ms: performance.now() - start, heldOut: page.heldOut, ...score(text, page.truth) });
      }
      const [all, heldOut] = [results, results.filter((result) => result.heldOut)].map((part) =>
        (['precision', 'recall', 'f1'] as const)
          .map((key) => mean(part.map((result) => result[key])).toFixed(3))
          .join(' / '),
      );
      const ms = mean(results.map((result) => result.ms)).toFixed(1);
      console.log(`  ${set.padEnd(9)}${name.padEnd(13)} all ${all}   held out ${heldOut}   ${ms} ms a page`);
    }
  }
}

const PULL = 0.3;

interface Example {
  signals: Signals;
  /** The share of the block that is in the page's true content. */
  label: number;
  weight: number;
}

/** Logistic regression by Newton's method, a weight at a time. Each is pulled towards its prior, so rare signals stay sane. */
function regress(examples: Example[]): Signals {
  const rows = examples.filter(({ weight }) => weight > 0).map((example) => ({ ...example, odds: 0 }));
  const terms = [...new Set(rows.flatMap(({ signals }) => Object.keys(signals)))].map((name) => ({
    name,
    value: 0,
    prior: FURNITURE.some((region) => region === name) ? -2 : 0,
    uses: rows.filter(({ signals }) => signals[name]).map((row) => ({ row, input: row.signals[name] ?? 0 })),
  }));
  for (let round = 0; round < 60; round++) {
    for (const term of terms) {
      let slope = PULL * (term.value - term.prior);
      let curve = PULL;
      for (const { row, input } of term.uses) {
        const predicted = chance(row.odds);
        slope += row.weight * (predicted - row.label) * input;
        curve += row.weight * predicted * (1 - predicted) * input ** 2;
      }
      const step = Math.max(-1, Math.min(1, slope / curve));
      term.value -= step;
      for (const { row, input } of term.uses) row.odds -= step * input;
    }
  }
  return Object.fromEntries(
    terms.sort((a, b) => b.value - a.value).map(({ name, value }) => [name, +value.toFixed(2)]),
  );
}

function labelBlocks(texts: string[], truth: string): Omit<Example, 'signals'>[] {
  const phrases = (all: string[], length: number): string[] =>
    all.slice(length - 1).map((_, index) => all.slice(index, index + length).join(' '));
  const wanted = words(truth);
  const known = new Set([3, 4].flatMap((length) => phrases(wanted, length)));
  for (const line of truth.split(/[\n|]/)) known.add(words(line).join(' '));
  const seen = new Set<string>();
  return texts.map((text) => {
    const own = words(text.replace(/^ *\d+\. /, ''));
    const whole = own.join(' ');
    const extra = seen.has(whole) && own.length > 4;
    seen.add(whole);
    const label =
      own.length === 0 || extra ? 0 : mean(phrases(own, Math.min(4, own.length)).map((phrase) => +known.has(phrase)));
    return { label: Math.min(1, label * 1.2), weight: Math.min(0.3, own.length / Math.max(wanted.length, 300)) };
  });
}

/** Rewrites the extractor's weights from the pages that are not held out. Run it after changing a signal. */
export function fit(): void {
  const pages = Object.values(load())
    .flat()
    .filter(({ heldOut }) => !heldOut)
    .map(({ html, url, truth }) => {
      const page = parsePage(html.toString(), url);
      const labels = labelBlocks(
        page.blocks.map((block) => block.markdown),
        truth,
      );
      return { page, labels, own: ownSignals(page, page.isDiscussion) };
    });
  const fitTo = (signalsOf: (page: (typeof pages)[number]) => Signals[]): Signals =>
    regress(
      pages.flatMap((page) =>
        signalsOf(page).map((signals, index) => ({ signals, label: 0, weight: 0, ...page.labels[index] })),
      ),
    );
  const ownWeights = fitTo(({ own }) => own);
  const contextWeights = fitTo(({ page, own }) =>
    contextSignals(
      page,
      own.map((signals) => logOdds(signals, ownWeights)),
    ),
  );
  writeFileSync(
    join(packageRoot, 'src/documents/html/weights.ts'),
    `// How far each signal moves a block's log-odds of being content. Written by \`fit\` in bench/extraction.ts, from pages of
// the Web Content Extraction Benchmark (CC BY 4.0) and Zyte's article extraction benchmark (MIT).

export const OWN_WEIGHTS = ${JSON.stringify(ownWeights, null, 2)};

export const CONTEXT_WEIGHTS = ${JSON.stringify(contextWeights, null, 2)};
`,
  );
}
