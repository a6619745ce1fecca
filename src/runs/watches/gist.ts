import { NEGATIONS } from '../../evidence/claims/cues.ts';
import { readFigures } from '../../evidence/claims/figures.ts';
import { plainText } from '../../evidence/claims/plain-text.ts';
import { terms } from '../../evidence/terms.ts';

/** What a sentence says, with as little as can be of how it says it. */
export interface Gist {
  words: Set<string>;
  /** What turns it into another statement if it alone changes: figures, names and the way that things went. */
  telling: string[];
  turns: string;
  hasAmount: boolean;
}

/** The share of a sentence's words that a known one must hold. The same amount is a strong sign in itself. */
const SAME_WORDS = { withAmount: 0.5, without: 0.7 };
/** "Europe" and "European" are one word. */
const STEM_LENGTH = 5;

const TURNS = Object.entries({
  up: 'rise rose risen grow grew grown growth increase climb climbed jump jumped gain up higher',
  down: 'fall fell fallen drop dropped decline decrease shrink shrank sank slump plunge down lower',
  yes: 'approve adopt pass accept ratify ratified win won',
  no: 'reject repeal withdraw withdrew withdrawn cancel cancelled scrap scrapped veto lose lost',
  later: 'delay postpone defer deferred suspend',
  maybe: 'propose proposal draft expect forecast predict plan planned might',
  not: [...NEGATIONS, 'cannot'].join(' '),
});
const TURN_OF = new Map(TURNS.flatMap(([turn, words]) => terms(words).map((word) => [word, `~${turn}`])));
const NAME = /(?<=[\p{L}\d,|] )\p{Lu}[\p{L}\d]+|^\p{Lu}{2,}/gu;

export function gistOf(sentence: string): Gist {
  const plain = plainText(sentence).replace(/n't\b/g, ' not');
  const figures = readFigures(plain).filter(({ incidental, role }) => !incidental || role === 'label');
  const values = figures.map(({ readings, negative }) => `${negative ? '-' : ''}${readings[0]?.value}`);
  const words = stems(plain);
  return {
    words: new Set([...words, ...values]),
    telling: [...values, ...stems(plain.match(NAME)?.join(' ') ?? '')],
    turns: [...new Set(words.filter((word) => word.startsWith('~')))].sort().join(),
    hasAmount: figures.some(({ role }) => role === 'amount'),
  };
}

/** Whether a sentence says in other words what a known one does. */
export function restates({ words, telling, turns, hasAmount }: Gist, known: Gist): boolean {
  if (turns !== known.turns || !telling.every((word) => known.words.has(word))) return false;
  const shared = [...words].filter((word) => known.words.has(word)).length;
  return shared >= words.size * (hasAmount ? SAME_WORDS.withAmount : SAME_WORDS.without);
}

function stems(text: string): string[] {
  return terms(text).flatMap((word) => (/^\d/.test(word) ? [] : (TURN_OF.get(word) ?? word.slice(0, STEM_LENGTH))));
}
