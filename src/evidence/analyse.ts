import { stem } from './stem.ts';
import { fold, STOP_WORDS } from './terms.ts';

/** A text as ranking sees it. Hashes need no shared vocabulary, and 100,000 of them are scanned in a millisecond. */
export interface Analysis {
  /** Stems in order, without stop words. In scripts without spaces, each pair of characters. */
  words: number[];
  /** Runs of four letters, which match across inflections, compounds and typos. Without spaces, single characters. */
  grams: number[];
}

const UNSPACED = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17d3\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3`;
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const WORD = new RegExp(String.raw`[${UNSPACED}]+|\d+(?:[.,]\d+)*|(?:(?![${UNSPACED}])[\p{L}\p{M}\d])+`, 'gu');
const GRAM = 4;
const MAX_KNOWN = 50_000;
const MAX_KNOWN_LENGTH = 30;
const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
/** V8 keeps integers of this size unboxed. */
const SMALL = 0x3fffffff;

/** Chunks seen before, by hash. A second hash tells apart those that share the first. */
const known = new Map<number, Analysis & { check: number }>();

// Filling these and copying once is much quicker than growing two arrays for each text.
const scratch: Analysis = { words: [], grams: [] };

/** Most words have been seen before, and are looked up without being cut out of the text. */
export function analyse(text: string): Analysis {
  let words = 0;
  let grams = 0;
  for (let at = 0; at < text.length; at++) {
    const start = at;
    let key = FNV_START;
    let check = 0;
    for (; at < text.length && isInChunk(text, at); at++) {
      key = Math.imul(key ^ text.charCodeAt(at), FNV_PRIME);
      check = (Math.imul(check, 31) + text.charCodeAt(at)) & SMALL;
    }
    if (at === start) continue;
    let parts = known.get(key & SMALL);
    if (parts?.check !== check) {
      parts = analyseChunk(text.slice(start, at), check);
      if (known.size >= MAX_KNOWN) known.clear();
      if (at - start <= MAX_KNOWN_LENGTH) known.set(key & SMALL, parts);
    }
    words = copy(parts.words, scratch.words, words);
    grams = copy(parts.grams, scratch.grams, grams);
  }
  return { words: scratch.words.slice(0, words), grams: scratch.grams.slice(0, grams) };
}

/** A quick first cut at ASCII's spaces and punctuation, except inside a number. The rest is left to `WORD`. */
function isInChunk(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  if (code > 0x7f || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) || isDigit(code)) return true;
  return (code === 0x2c || code === 0x2e) && at + 1 < text.length && isDigit(text.charCodeAt(at + 1));
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

function copy(from: number[], to: number[], start: number): number {
  for (let at = 0; at < from.length; at++) to[start + at] = from[at] as number;
  return start + from.length;
}

/** Each word of a text on its own. */
export function analyseWords(text: string): Analysis[] {
  return (fold(text).match(WORD) ?? [])
    .flatMap((word) =>
      STARTS_UNSPACED.test(word)
        ? Array.from({ length: word.length - 1 || 1 }, (_, at) => word.slice(at, at + 2))
        : word,
    )
    .map(analyse)
    .filter(({ words }) => words.length > 0);
}

/** The hash of two neighbouring words. */
export function pair(first: number, second: number): number {
  return (Math.imul(first, 0x9e3779b1) + second) >> 1;
}

export function pairs(words: number[]): number[] {
  return words.slice(1).map((word, at) => pair(words[at] as number, word));
}

export function holdsPhrase(words: number[], phrase: number[]): boolean {
  return phrase.length > 0 && words.some((_, start) => phrase.every((word, at) => words[start + at] === word));
}

function analyseChunk(chunk: string, check: number): Analysis & { check: number } {
  const parts = { words: [], grams: [], check };
  if (/^[a-z]+$/i.test(chunk)) addWord(chunk.toLowerCase(), parts);
  else if (/^[\d.,]+$/.test(chunk)) addWord(chunk.replace(/^[.,]/, ''), parts);
  else for (const word of fold(chunk).match(WORD) ?? []) (STARTS_UNSPACED.test(word) ? addRun : addWord)(word, parts);
  return parts;
}

function addWord(word: string, { words, grams }: Analysis): void {
  if (STOP_WORDS.has(word)) return;
  const isNumber = isDigit(word.charCodeAt(0));
  const base = isNumber ? word.replace(/[.,](?=\d{3}\b)/g, '').replace(',', '.') : stem(word);
  words.push(hash(base, 0, base.length));
  if (isNumber) return;
  const marked = ` ${base}`;
  for (let at = 0; at + GRAM <= marked.length; at++) grams.push(~hash(marked, at, at + GRAM));
}

function addRun(run: string, { words, grams }: Analysis): void {
  for (let at = 0; at < run.length; at++) {
    if (at === 0 || at + 1 < run.length) words.push(hash(run, at, Math.min(at + 2, run.length)));
    grams.push(~hash(run, at, at + 1));
  }
}

function hash(text: string, start: number, end: number): number {
  let value = FNV_START;
  for (let at = start; at < end; at++) value = Math.imul(value ^ text.charCodeAt(at), FNV_PRIME);
  return (value ^ (value >>> 15)) & SMALL;
}
