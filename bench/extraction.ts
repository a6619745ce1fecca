import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { packageRoot } from '../src/core/package.ts';
import { chance, contextSignals } from '../src/documents/html/context.ts';
import { ownLogOdds } from '../src/documents/html/main-content.ts';
import { parsePage } from '../src/documents/html/read-html.ts';
import { FURNITURE, ownSignals, type Signals } from '../src/documents/html/signals.ts';
import { readDocument } from '../src/documents/read-document.ts';
import { DATA } from './baseline.ts';

interface Sample {
  html: Buffer;
  url: string;
  truth: string;
  /** Every third page is kept out of the fitting. */
  heldOut: boolean;
}

const data = (...path: string[]): string => join(DATA, ...path);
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
  readDocument: async ({ html, url }) =>
    (await readDocument(html, { url, contentType: 'text/html; charset=utf-8' })).text,
  Readability: async ({ html }) => new Readability(parseHTML(html.toString()).document).parse()?.textContent ?? '',
};

/** Processor time, which other programs on the machine disturb less than they do the clock. */
async function measure(extract: (sample: Sample) => Promise<string>, page: Sample) {
  const before = process.cpuUsage();
  const text = await extract(page).catch(() => '');
  const { user, system } = process.cpuUsage(before);
  return { ms: (user + system) / 1000, heldOut: page.heldOut, ...score(text, page.truth) };
}

const TARGETS: Record<string, Record<string, string>> = {
  wcxb: { recall: '0.92', f1: '0.86' },
  articles: { f1: '0.955' },
};

export async function run(): Promise<void> {
  const table: Record<string, object> = {};
  for (const [set, pages] of Object.entries(load())) {
    const [ours, theirs] = [
      await measureAll(EXTRACTORS.readDocument, pages),
      await measureAll(EXTRACTORS.Readability, pages),
    ];
    const heldOut = ours.filter((result) => result.heldOut);
    for (const key of ['precision', 'recall', 'f1', 'ms'] as const) {
      const [baseline, all, held] = [theirs, ours, heldOut].map((part) => mean(part.map((result) => result[key])));
      const show = (value: number): string => value.toFixed(key === 'ms' ? 1 : 3);
      table[`${set}, ${key} a page`] = {
        Readability: show(baseline),
        all: show(all),
        'held out': show(held),
        target: key === 'ms' ? `${show(baseline / 4)} at most` : (TARGETS[set][key] ?? ''),
      };
    }
  }
  console.table(table);
}

async function measureAll(extract: (sample: Sample) => Promise<string>, pages: Sample[]) {
  const results = [];
  for (const page of pages) results.push(await measure(extract, page));
  return results;
}

const PULL = 0.3;

interface Example {
  signals: Signals;
  /** The share of the block that is in the page's true content. */
  label: number;
  weight: number;
}

/** Solves `matrix · x = target` by Gauss-Seidel sweeps. */
function solve(matrix: Float64Array[], target: Float64Array): Float64Array {
  const x = new Float64Array(target.length);
  for (let sweep = 0; sweep < 300; sweep++) {
    matrix.forEach((row, i) => {
      x[i] += (target[i] - row.reduce((sum, value, j) => sum + value * x[j], 0)) / row[i];
    });
  }
  return x;
}

/** Logistic regression by Newton's method. Each weight is pulled towards its prior, so rare signals stay sane. */
function regress(examples: Example[]): Signals {
  const names = [...new Set(examples.flatMap(({ signals }) => Object.keys(signals)))];
  const priors = names.map((name) => (FURNITURE.some((region) => region === name) ? -2 : 0));
  const rows = examples.map(({ signals, label, weight }) => {
    const inputs = names.map((name) => signals[name] ?? 0);
    return { inputs, used: [...inputs.keys()].filter((i) => inputs[i]), label, weight };
  });
  let weights = names.map(() => 0);
  for (let round = 0; round < 7; round++) {
    const slope = Float64Array.from(weights, (value, i) => PULL * (value - priors[i]));
    const curve = names.map((_, i) => Float64Array.from(names, (_, j) => (i === j ? PULL : 0)));
    for (const { inputs, used, label, weight } of rows) {
      const predicted = chance(used.reduce((odds, i) => odds + inputs[i] * weights[i], 0));
      for (const i of used) {
        slope[i] += weight * (predicted - label) * inputs[i];
        const bend = weight * predicted * (1 - predicted) * inputs[i];
        for (const j of used) curve[i][j] += bend * inputs[j];
      }
    }
    const steps = solve(curve, slope);
    weights = weights.map((value, i) => value - steps[i]);
  }
  return Object.fromEntries(
    names.map((name, i) => [name, +weights[i].toFixed(2)] as const).sort((a, b) => b[1] - a[1]),
  );
}

function labelBlocks(texts: string[], truth: string): Omit<Example, 'signals'>[] {
  const phrases = (all: string[], length: number): string[] =>
    all.slice(length - 1).map((_, index) => all.slice(index, index + length).join(' '));
  const wanted = words(truth);
  const known = new Set([3, 4].flatMap((length) => phrases(wanted, length)));
  for (const line of truth.split(/[\n|]/)) known.add(words(line).join(' '));
  const seen = new Set<string>();
  const blocks = texts.map((text) => {
    const own = words(text.replace(/^ *\d+\. /, ''));
    const whole = own.join(' ');
    const extra = seen.has(whole) && own.length > 4;
    seen.add(whole);
    const label =
      own.length === 0 || extra ? 0 : mean(phrases(own, Math.min(4, own.length)).map((phrase) => +known.has(phrase)));
    return { label: Math.min(1, label * 1.2), length: own.length };
  });
  // A word counts for less on a long page, as it does in that page's F1.
  const scale = Math.max(wanted.length, blocks.reduce((sum, { length }) => sum + length, 0) * 0.5, 200);
  return blocks.map(({ label, length }) => ({ label, weight: Math.min(0.3, length / scale) }));
}

/** Rewrites the extractor's weights from the pages that are not held out. Run it after changing a signal. */
export function fit(): void {
  const { wcxb, articles } = load();
  // There are few articles, so each counts twice.
  const pages = [...wcxb, ...articles, ...articles]
    .filter(({ heldOut }) => !heldOut)
    .map(({ html, url, truth }) => {
      const page = parsePage(html.toString(), url);
      const labels = labelBlocks(
        page.blocks.map((block) => block.markdown),
        truth,
      );
      return { page, labels, own: ownSignals(page) };
    });
  const fitTo = (signalsOf: (page: (typeof pages)[number]) => Signals[]): Signals =>
    regress(
      pages.flatMap((page) =>
        signalsOf(page).map((signals, index) => ({ signals, label: 0, weight: 0, ...page.labels[index] })),
      ),
    );
  const ownWeights = fitTo(({ own }) =>
    own.map(({ signals, regions }) => ({ ...signals, ...Object.fromEntries(regions) })),
  );
  const contextWeights = fitTo(({ page, own }) =>
    contextSignals(
      page,
      own.map((block) => ownLogOdds(block, ownWeights)),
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
