import { type Analysis, pair } from './analyse.ts';
import { isMostOf, type Query } from './query.ts';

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

const K1 = 0.7;
const B = 0.5;
const LABEL = 2;

/** Finds the query's features in one pass over the entries. At our sizes that costs less than keeping an inverted index. */
export function findMatches(entries: Entry[], query: Query): Map<number, Match> {
  const matches = new Map<number, Match>();
  for (const feature of query.features.keys())
    matches.set(feature, { feature, rarity: 0, worth: 0, entries: [], counts: [] });

  const scan = scanner(query);
  const average = entries.reduce((sum, { body }) => sum + body.words.length, 0) / entries.length || 1;
  let entry = 0;
  let amount = 0;
  const count = (feature: number): void => {
    const { entries, counts } = matches.get(feature) as Match;
    if (entries[entries.length - 1] === entry)
      counts[counts.length - 1] = (counts[counts.length - 1] as number) + amount;
    else {
      entries.push(entry);
      counts.push(amount);
    }
  };
  for (const { body, label } of entries) {
    amount = 1 / (1 - B + (B * body.words.length) / average);
    scan(body, count);
    amount = LABEL;
    scan(label, count);
    entry++;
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
export function rarity(holders: number, size: number): number {
  return Math.log((size + 1) / (holders + 0.5)) / Math.log((size + 1) / 0.5);
}

/** Which of the query's features the texts hold. */
export function heldFeatures(query: Query, ...texts: Analysis[]): Set<number> {
  const held = new Set<number>();
  for (const text of texts) scanner(query)(text, (feature) => held.add(feature));
  return held;
}

type Scan = (text: Analysis, found: (feature: number) => void) => void;

const scanners = new WeakMap<Query, Scan>();

function scanner(query: Query): Scan {
  const made = scanners.get(query);
  if (made) return made;
  const { features } = query;
  // Nearly every hash is turned away by this table, which is many times quicker than the map.
  const maybe = new Uint8Array(0x4000);
  for (const feature of features.keys()) maybe[feature & 0x3fff] = 1;

  const scan: Scan = ({ words, grams }, found) => {
    for (let at = 0; at < words.length; at++) {
      const word = words[at] as number;
      if (maybe[word & 0x3fff] && features.has(word)) found(word);
      const both = at > 0 ? pair(words[at - 1] as number, word) : 0;
      if (maybe[both & 0x3fff] && features.has(both)) found(both);
    }
    for (let at = 0; at < grams.length; at++) {
      const gram = grams[at] as number;
      if (maybe[gram & 0x3fff] && features.has(gram)) found(gram);
    }
  };
  scanners.set(query, scan);
  return scan;
}

/** The entries that hold a word of the query, or most of one. Sharing a few letters is no match. */
export function holders({ words }: Query, matches: Map<number, Match>, size: number): Uint8Array {
  const holds = new Uint8Array(size);
  for (const {
    words: [word = 0],
    grams,
  } of words) {
    for (const entry of matches.get(word)?.entries ?? []) holds[entry] = 1;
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
