import { analyse } from './analyse.ts';
import { rarity } from './bm25.ts';
import type { Piece } from './pieces.ts';
import type { Query } from './query.ts';

const CAPITALISED = String.raw`\p{Lu}[\p{L}\p{M}\d]*(?:[-'’&]\p{Lu}[\p{L}\p{M}]*)*`;
const NAME = new RegExp(
  String.raw`(?<![\p{L}\d])${CAPITALISED}(?:(?:(?<!\p{L}\p{L})\.)? (?:(?:of|de|von|van|der|da|del|la) )?${CAPITALISED}){0,5}|(?<=[《「])[^》」\n]{2,20}|[ァ-ヺー・]{3,20}`,
  'gu',
);

const IN_TEXT = 0.5;
const IN_LABEL = 0.7;

/** Runs of capitalised words, and their like in Chinese and Japanese. */
export function namesIn(text: string): string[] {
  return [...new Set(text.match(NAME))];
}

/**
 * How firmly a name ties each piece to the seed, from 0 to 1. A rare name ties more than a common one, and a page about
 * the name more than a mention. The query's own names tie nothing, since the query has found them already.
 */
export function links(seed: Piece, pieces: Piece[], query: Query): Float64Array {
  const isNew = (words: number[]): boolean => words.some((word) => !query.features.has(word));
  const names = [seed.subject, ...namesIn(seed.text).map((name) => analyse(name).words)].filter(isNew);
  const byFirstWord = new Map<number, { words: number[]; holders: number[] }[]>();
  const maybe = new Uint8Array(0x1000);
  for (const words of names) {
    const [first = 0] = words;
    byFirstWord.set(first, [...(byFirstWord.get(first) ?? []), { words, holders: [] }]);
    maybe[first & 0xfff] = 1;
  }
  const find = (words: number[], piece: number): void => {
    for (let at = 0; at < words.length; at++) {
      const word = words[at] as number;
      if (!maybe[word & 0xfff]) continue;
      for (const name of byFirstWord.get(word) ?? []) {
        if (name.holders.at(-1) !== piece && holdsAt(words, name.words, at)) name.holders.push(piece);
      }
    }
  };
  pieces.forEach(({ body, label }, piece) => {
    find(body.words, piece);
    find(label.words, piece);
  });

  const strength = new Float64Array(pieces.length);
  for (const { words, holders } of [...byFirstWord.values()].flat()) {
    const rare = rarity(holders.length - 1, pieces.length);
    for (const at of holders) {
      const share = holds((pieces[at] as Piece).label.words, words) ? IN_LABEL : IN_TEXT;
      strength[at] = Math.max(strength[at] as number, rare * share);
    }
  }
  const seedWords = new Set(seed.body.words);
  pieces.forEach(({ subject, position }, at) => {
    if (seedWords.has(subject[0] ?? 0) && isNew(subject) && holds(seed.body.words, subject)) {
      strength[at] = Math.max(strength[at] as number, position === 0 ? ABOUT : IN_LABEL);
    }
  });
  return strength;
}
const ABOUT = 1;

export function holds(words: number[], phrase: number[]): boolean {
  return phrase.length > 0 && words.some((_, at) => holdsAt(words, phrase, at));
}

function holdsAt(words: number[], phrase: number[], start: number): boolean {
  for (let at = 0; at < phrase.length; at++) if (words[start + at] !== phrase[at]) return false;
  return true;
}
