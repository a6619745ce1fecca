import { analyse, analyseWords, pair } from './analyse.ts';

export interface Word {
  stem: number;
  grams: number[];
  /** The query writes it with a capital, or in digits. */
  isName: boolean;
}

export interface Query {
  /** Each word once. */
  words: Word[];
  /** Its stems as they were written. */
  sequence: number[];
  /** What a sentence must hold to answer it, if it asks for a date or an amount. */
  answer?: RegExp;
  /** The weight of each word, gram and pair of words, by hash. */
  features: Map<number, number>;
  /** A mark for the end of each feature's hash. It turns nearly all others away, many times quicker than the map. */
  sieve: Uint8Array;
}

export const SIEVE_MASK = 0x3fff;

// Weights beside a word's own 1: all its grams together, and a pair of words.
const GRAMS = 1.3;
const PAIRS = 0.3;

const ASKS_FIGURE =
  /^when (?:did|was|were|is|does|will)|how (?:many|much|long|old|far|large|big)|(?:what|which) (?:year|date|percent|century|decade)|^wann|wie ?viel|welchem jahr|^quand|combien|cuándo|cuánt|^когда|сколько|каком году|متى|^كم |أي (?:عام|سنة)|多少|何时|什么时候|哪一?年|いつ|何年/i;
const FIGURE =
  /[\d٠-٩０-９一二两三四五六七八九十百千万]|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|half|hundred|thousand|million)|teen/i;

/** Dropped only from a query in that language, since "war", "die" and "son" mean something in English. */
const FUNCTION_WORDS = [
  'der die das den dem des ein eine einer einen einem eines und oder ist sind war waren wird werden wurde wurden hat haben hatte ' +
    'wie wer wen wem wo wann warum welche welcher welches welchen welchem viele viel von vom zu zum zur mit für auf aus bei im nach über sich es gibt als',
  'le la les un une des du de d l et ou est sont était ont été qui que qu quoi quel quelle quels quelles quand comment combien pourquoi dans en sur pour par avec au aux ce il elle',
  'el la los las un una de del y o es son era fue fueron ha han qué quién cuál cuáles cuándo dónde cómo cuánto cuántos cuántas en con por para al se su sus',
  'o os um uma da dos das de e ou é são foi foram que quem qual quais quando onde como quanto quantos em no na nos nas com por para ao se',
  'il lo la gli le un una di del della dei e è sono che chi cosa quale quali quando dove come quanto quanti perché nel nella con per da al si',
  'de het een en zijn werd wordt heeft wat wie waar wanneer waarom hoe hoeveel welk welke van op voor met te door',
  'и в во на с со по к у о об из за от для что кто где когда как какой каких каким каков сколько почему чем ли был была были это',
  'ما ماذا من متى أين كيف كم لماذا هل أي هو هي في على إلى عن مع الذي التي كان كانت أن',
  '什么 哪个 哪些 哪里 多少 如何 为什 怎么 时候 是什 是谁',
].map((words) => new Set(analyse(words).words));

export function parseQuery(text: string): Query {
  const names = new Set(analyse(text.match(/(?<=\S )\p{Lu}\S*|\d+/gu)?.join(' ') ?? '').words);
  const distinct = new Map(analyseWords(text).map(({ words: [stem = 0], grams }) => [stem, grams]));
  const ignored = functionWords(text, [...distinct.keys()]);
  const words = [...distinct]
    .filter(([stem]) => !ignored?.has(stem))
    .map(([stem, grams]) => ({ stem, grams, isName: names.has(stem) }));

  const features = new Map<number, number>();
  for (const { stem, grams } of words) {
    features.set(stem, grams.length > 0 ? 1 : 1 + GRAMS);
    for (const gram of grams) features.set(gram, Math.max(features.get(gram) ?? 0, GRAMS / grams.length));
  }
  const sequence = analyse(text).words;
  sequence.forEach((word, at) => {
    const before = sequence[at - 1];
    if (before !== undefined && (features.has(word) || features.has(before))) features.set(pair(before, word), PAIRS);
  });
  return { words, sequence, answer: ASKS_FIGURE.test(text) ? FIGURE : undefined, features, sieve: sieveOf(features) };
}

/** A query of bare words and pairs. */
export function queryOf(features: Map<number, number>): Query {
  return { words: [], sequence: [], answer: undefined, features, sieve: sieveOf(features) };
}

function sieveOf(features: Map<number, number>): Uint8Array {
  const sieve = new Uint8Array(SIEVE_MASK + 1);
  for (const feature of features.keys()) sieve[feature & SIEVE_MASK] = 1;
  return sieve;
}

function functionWords(text: string, words: number[]): Set<number> | undefined {
  const english = text.match(/\b(?:the|of|and|what|who|when|where|which|how|why|did|does|is|to)\b/gi)?.length ?? 0;
  const counts = FUNCTION_WORDS.map((list) => words.filter((word) => list.has(word)).length);
  const most = Math.max(...counts);
  // A lone match in the Latin alphabet may be an English keyword.
  const needed = /^[\0-\x7f]*$/.test(text) ? english + 2 : 1;
  return most >= needed && most < words.length ? FUNCTION_WORDS[counts.indexOf(most)] : undefined;
}

/** How much of each of the query's words the texts hold: 1 for the word itself, else the share of its grams if that is most of them. */
export function presence({ words }: Query, held: Set<number>): number[] {
  return words.map(({ stem, grams }) => {
    if (held.has(stem)) return 1;
    const shared = grams.filter((gram) => held.has(gram)).length;
    return isMostOf(shared, grams.length) ? shared / grams.length : 0;
  });
}

/** Whether this many of a word's grams make a match. A word with one or two is too short to be matched in part. */
export function isMostOf(shared: number, grams: number): boolean {
  return shared >= 3 && shared / grams >= 0.6;
}
