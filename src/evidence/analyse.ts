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
/** A quick first cut, which leaves Unicode's classes to `WORD`. */
const CHUNK = /[a-z\d\u00c0-\u1fff\u2070-\u2fff\u3040-\uff0b\uff0d-\uffff]+(?:[.,]\d+)*/gi;
const WORD = new RegExp(String.raw`[${UNSPACED}]+|\d+(?:[.,]\d+)*|(?:(?![${UNSPACED}])[\p{L}\p{M}\d])+`, 'gu');
const GRAM = 4;
const MAX_KNOWN = 50_000;

const known = new Map<string, Analysis>();

export function analyse(text: string): Analysis {
  const words: number[] = [];
  const grams: number[] = [];
  for (const chunk of text.match(CHUNK) ?? []) {
    const parts = known.get(chunk) ?? analyseChunk(chunk);
    for (let at = 0; at < parts.words.length; at++) words.push(parts.words[at] as number);
    for (let at = 0; at < parts.grams.length; at++) grams.push(parts.grams[at] as number);
  }
  return { words, grams };
}

/** Each word of a text on its own. */
export function analyseWords(text: string): Analysis[] {
  return (fold(text).match(WORD) ?? [])
    .flatMap((word) =>
      STARTS_UNSPACED.test(word) ? (word.match(/(?=(..))./g) ?? [word]).map((_, at) => word.slice(at, at + 2)) : word,
    )
    .map(analyse)
    .filter(({ words }) => words.length > 0);
}

/** The hash of two neighbouring words. */
export function pair(first: number, second: number): number {
  return (Math.imul(first, 0x9e3779b1) + second) >> 1;
}

function analyseChunk(chunk: string): Analysis {
  const parts: Analysis = { words: [], grams: [] };
  if (/^[a-z]+$/i.test(chunk)) addWord(chunk.toLowerCase(), parts);
  else for (const word of fold(chunk).match(WORD) ?? []) (STARTS_UNSPACED.test(word) ? addRun : addWord)(word, parts);

  if (known.size >= MAX_KNOWN) known.clear();
  // A longer key would be a view of its page, and keep all of it in memory.
  if (chunk.length < 13) known.set(chunk, parts);
  return parts;
}

function addWord(word: string, { words, grams }: Analysis): void {
  if (STOP_WORDS.has(word)) return;
  const isNumber = word < ':';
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

/** FNV-1a, cut to the 30 bits that V8 stores unboxed. */
function hash(text: string, start: number, end: number): number {
  let value = 0x811c9dc5;
  for (let at = start; at < end; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return (value ^ (value >>> 15)) & 0x3fffffff;
}
