import { memoize } from '../evidence/memoize.ts';
import { MONTHS, terms } from '../evidence/terms.ts';
import { guessLanguage } from '../reports/languages.ts';
import { homelandsIn } from './homelands.ts';
import type { Passage } from './passages.ts';

/** A capitalised word. Acronyms are left alone, because they stand for names that are spelled out elsewhere. */
const CAPITALISED = /(?<![\p{L}\d-])\p{Lu}\p{Ll}{2,}(?!\p{L})/gu;
/** Enough of a word to match "German" with "Germany", and "Italy" with "Italian". */
const STEM = 4;

/**
 * Whether the claim has a name that is nowhere around its quote, while the quote has one that the claim lacks.
 * It stays silent across languages, where names are spelled differently, and in German, where every noun looks like one.
 */
export function swapsName(claim: string, quote: string, around: string, passages: Passage[]): boolean {
  const addsName = (text: string, other: string): boolean => !namesOf(text, passages).every(heldBy(other));
  if (!addsName(quote, claim) || !addsName(claim, around)) return false;
  const language = guessLanguage(claim);
  return language !== 'de' && language === guessLanguage(around);
}

/** The names by which a claim says what it is about. */
export function subjectsOf(claim: string, passages: Passage[]): string[] {
  const acronyms = claim.match(/\p{Lu}{2,}/gu) ?? [];
  return [...namesOf(claim, passages), ...acronyms].filter((name) => !MONTHS.includes(name) && terms(name)[0]);
}

const stemsIn = memoize((text) => new Set(terms(`${text} ${homelandsIn(text)}`).map((term) => term.slice(0, STEM))));

const stemsOf = memoize((word) => terms(word).map((term) => term.slice(0, STEM)));

export function heldBy(...texts: string[]): (word: string) => boolean {
  return (word) => stemsOf(word).every((stem) => texts.some((text) => stemsIn(text).has(stem)));
}

function namesOf(text: string, passages: Passage[]): string[] {
  return [...text.matchAll(CAPITALISED)]
    .filter(
      ({ 0: word, index }) =>
        !(opens(text, index) || isInLabel(text, index)) || isKnownName(word, passages) || isCountry(word),
    )
    .map(([word]) => word);
}

function opens(text: string, index: number): boolean {
  return /(?:^|[.!?:;|…"“(\n–—-])\s*$/.test(text.slice(0, index));
}

/** Models capitalise each word of a label or a column's name, as in "Market Size: …". */
function isInLabel(text: string, index: number): boolean {
  return /(?:^|; )[^.,:;]{0,30}$/.test(text.slice(0, index)) && /^[^.,:;]{0,30}(?::| [–—] )/.test(text.slice(index));
}

const wordsIn = memoize((text) => ({
  all: new Set(text.match(/\p{L}+/gu)),
  inMidSentence: new Set(text.match(/(?<=[\p{Ll},] )\p{Lu}\p{L}+/gu)),
}));

/** A capital at the start of a sentence proves nothing, unless the word has one in the middle of another. */
function isKnownName(word: string, passages: Passage[]): boolean {
  const isIn = (set: 'inMidSentence' | 'all', form: string): boolean =>
    passages.some(({ text }) => wordsIn(text)[set].has(form));
  return isIn('inMidSentence', word) && !isIn('all', word.toLowerCase());
}

let countries: Set<string | undefined> | undefined;

function isCountry(word: string): boolean {
  if (!countries) {
    const names = new Intl.DisplayNames('en', { type: 'region' });
    const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
    countries = new Set(letters.flatMap((first) => letters.map((second) => names.of(first + second))));
  }
  return countries.has(word);
}
