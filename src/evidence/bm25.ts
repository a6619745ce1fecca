import { type Analysis, pair } from './analyse.ts';
import { isMostOf, type Query, SIEVE_MASK } from './query.ts';

/** Something to rank. Its label says what it is about: a title, a heading, an author. */
export interface Entry {
  body: Analysis;
  label: Analysis;
}

/** Where one word, gram or pair of a query occurs. */
export interface Match {
  feature: number;
  /** From near 0 when every entry holds it, to 1 when none does. */
  rarity: number;
  /** Its rarity times its weight in the query. */
  worth: number;
  entries: number[];
  counts: number[];
}

// Lower than usual: in a paragraph, holding many of the query's words matters more than repeating one.
const K1 = 0.5;
const B = 0.3;
/** A word in the label counts as this many in the body. */
const LABEL = 2;

/** Finds the query's features in one pass over the entries. At our sizes that costs less than keeping an inverted index. */
export function findMatches(entries: Entry[], query: Query): Map<number, Match> {
  const matches = new Map<number, Match>();
  for (const feature of query.features.keys())
    matches.set(feature, { feature, rarity: 0, worth: 0, entries: [], counts: [] });

  const average = entries.reduce((sum, { body }) => sum + body.words.length, 0) / entries.length || 1;
  for (let entry = 0; entry < entries.length; entry++) {
    const { body, label } = entries[entry] as Entry;
    count(matches, occurrences(query, body), entry, 1 / (1 - B + (B * body.words.length) / average));
    count(matches, occurrences(query, label), entry, LABEL);
  }

  for (const match of matches.values()) {
    match.rarity = rarity(match.entries.length, entries.length);
    match.worth = match.rarity * (query.features.get(match.feature) ?? 0);
  }
  return matches;
}

/** The BM25 score of each entry. */
export function scoreEntries(matches: Iterable<Match>, size: number): Float64Array {
  const scores = new Float64Array(size);
  for (const { worth, entries, counts } of matches) {
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at] as number;
      const count = counts[at] as number;
      scores[entry] = (scores[entry] as number) + (worth * count * (K1 + 1)) / (count + K1);
    }
  }
  return scores;
}

/** Inverse document frequency, scaled to the range from 0 to 1. */
function rarity(holders: number, size: number): number {
  return Math.log((size + 1) / (holders + 0.5)) / Math.log((size + 1) / 0.5);
}

/** Which of the query's features the texts hold. */
export function heldFeatures(query: Query, ...texts: Analysis[]): Set<number> {
  const held = new Set<number>();
  for (const text of texts)
    for (const feature of occurrences(query, text)) if (query.features.has(feature)) held.add(feature);
  return held;
}

/** The query's features in a text, and a few others that the sieve lets through. */
function occurrences(query: Query, { words, grams }: Analysis): number[] {
  const found: number[] = [];
  siftWords(words, query.sieve, found);
  if (query.words.length > 0) siftGrams(grams, query.sieve, found);
  return found;
}

function siftWords(words: number[], sieve: Uint8Array, found: number[]): void {
  for (let at = 0, before = 0; at < words.length; at++) {
    const word = words[at] as number;
    const both = pair(before, word);
    if (sieve[word & SIEVE_MASK]) found.push(word);
    if (sieve[both & SIEVE_MASK] && at > 0) found.push(both);
    before = word;
  }
}

function siftGrams(grams: number[], sieve: Uint8Array, found: number[]): void {
  for (let at = 0; at < grams.length; at++)
    if (sieve[(grams[at] as number) & SIEVE_MASK]) found.push(grams[at] as number);
}

function count(matches: Map<number, Match>, features: number[], entry: number, amount: number): void {
  for (let at = 0; at < features.length; at++) {
    const match = matches.get(features[at] as number);
    if (!match) continue;
    const { entries, counts } = match;
    const isKnown = entries.length > 0 && entries[entries.length - 1] === entry;
    if (!isKnown) entries.push(entry);
    counts.push(amount + (isKnown ? (counts.pop() as number) : 0));
  }
}

/** The entries that hold a word of the query, or most of one. Sharing a few letters is no match. */
export function holders({ words }: Query, matches: Map<number, Match>, size: number): Uint8Array {
  const holds = new Uint8Array(size);
  for (const { stem, grams } of words) {
    for (const entry of matches.get(stem)?.entries ?? []) holds[entry] = 1;
    const shared = new Uint8Array(size);
    for (const gram of grams) {
      for (const entry of matches.get(gram)?.entries ?? []) {
        shared[entry] = (shared[entry] as number) + 1;
        if (isMostOf(shared[entry], grams.length)) holds[entry] = 1;
      }
    }
  }
  return holds;
}

/** The indexes of the highest scores above 0, highest first. */
export function top(scores: Float64Array, count: number): number[] {
  const least = scores.toSorted().at(-count) ?? 0;
  const found: number[] = [];
  for (let at = 0; at < scores.length; at++) if (scores[at] && (scores[at] as number) >= least) found.push(at);
  return found.sort((a, b) => (scores[b] as number) - (scores[a] as number)).slice(0, count);
}

/** Scores as shares of the highest, or of `least` if that is higher. */
export function scaled(scores: Float64Array, least = Number.MIN_VALUE): Float64Array {
  let most = least;
  for (let at = 0; at < scores.length; at++) most = Math.max(most, scores[at] as number);
  return scores.map((score) => score / most);
}
