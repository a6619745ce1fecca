import { type Analysis, pairs } from './analyse.ts';

const SAME_PASSAGE = 0.8;

/** Where texts that are otherwise alike can disagree: figures, names, negation and direction. */
const TELLING = new RegExp(
  [
    String.raw`[\d٠-٩۰-۹०-९０-９]+(?:[.,]\d+)*`,
    String.raw`(?<=[a-z] )[A-Z]\w+`,
    String.raw`\b(?:no|not|never|nicht|kein\w*|pas)\b|n['’]t\b|не |[不没未]`,
    String.raw`\b(?:rose|fell|grew|shrank|up|down|more|less|higher|lower|(?:in|de)creas\w+|[mb]illion)\b`,
  ].join('|'),
  'g',
);

export interface Wording {
  phrases: Set<number>;
  telling: string[];
}

export function wordingOf(text: string, { words }: Analysis): Wording {
  return { phrases: new Set(phrases(words)), telling: text.match(TELLING) ?? [] };
}

/** Whether a text says nothing that an earlier one has not. A changed figure is news, however alike the rest. */
export function repeats(text: Wording, earlier: Wording): boolean {
  return (
    sharedShare(text.phrases, earlier.phrases) >= SAME_PASSAGE &&
    text.telling.every((word) => earlier.telling.includes(word))
  );
}

function phrases(words: number[]): number[] {
  return words.length < 2 ? words : pairs(words);
}

function sharedShare(part: Set<number>, whole: Set<number>): number {
  let shared = 0;
  for (const phrase of part) if (whole.has(phrase)) shared++;
  return shared / (part.size || 1);
}
