import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../src/core/package.ts';
import { terms } from '../src/evidence/terms.ts';
import { countTokens } from '../src/model/tokens.ts';

export const DATA = join(packageRoot, '../shared/data');

export const readText = (path: string): string => readFileSync(join(DATA, path), 'utf8');

export const readData = (path: string) => JSON.parse(readText(path));

/** The target of the first pattern that a measure's name matches. */
export const targetFor = (name: string, targets: [RegExp, string][]): string =>
  targets.find(([pattern]) => pattern.test(name))?.[1] ?? '';

export const percent = (values: number[]): string =>
  `${((100 * values.reduce((sum, value) => sum + value, 0)) / values.length).toFixed(1)}%`;

/** Plain BM25 (k1 1.2, b 0.75, light stems, stop words) over whole texts, taken best first while they fit. */
export function bm25<Item extends { text: string; title?: string }>(
  items: Item[],
): (query: string, tokens: number) => Item[] {
  const bags = items.map(({ title = '', text }) => terms(`${title} ${text}`));
  const average = bags.flat().length / bags.length;
  const costs = items.map(({ text }) => countTokens(text));
  const postings = new Map<string, Map<number, number>>();
  for (const [at, bag] of bags.entries()) {
    for (const term of bag) {
      const counts = postings.get(term) ?? new Map<number, number>();
      postings.set(term, counts.set(at, (counts.get(at) ?? 0) + 1));
    }
  }
  return (query, tokens) => {
    const scores = new Map<number, number>();
    for (const term of new Set(terms(query))) {
      const counts = postings.get(term) ?? new Map<number, number>();
      const idf = Math.log(1 + (items.length - counts.size + 0.5) / (counts.size + 0.5));
      for (const [at, count] of counts) {
        const norm = 1.2 * (0.25 + (0.75 * bags[at].length) / average);
        scores.set(at, (scores.get(at) ?? 0) + (idf * count * 2.2) / (count + norm));
      }
    }
    let left = tokens;
    return [...scores]
      .sort((a, b) => b[1] - a[1])
      .flatMap(([at]) => {
        if (costs[at] > left) return [];
        left -= costs[at];
        return [items[at]];
      });
  };
}
