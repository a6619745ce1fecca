import { analyse } from './analyse.ts';
import { splitSentences } from './sentences.ts';
import { MONTHS } from './terms.ts';

// Plain ranges, since each Unicode class costs milliseconds to compile.
const LETTER = String.raw`[\w\u00c0-\u1fff]`;
const JOINT = String.raw`[-'’&]|(?<!${LETTER}{2})\. | (?:(?:of|de|von|van|der|da|del|la) )?`;
const NAME = new RegExp(
  String.raw`(?<!${LETTER})\p{Lu}${LETTER}*(?:(?:${JOINT})\p{Lu}${LETTER}*){0,5}|(?<=[《「])[^》」\n]{2,20}|[ァ-ヺー・]{3,20}`,
  'gu',
);
const LEADING_ARTICLE = /^(?:The|An?|In|On|At|By|For|From|As|After|Der|Die|Das|Im|Le|La|Les|El) /;
const PASSAGES = 5;

/** Runs of capitalised words, and their like in Chinese and Japanese. */
export function namesIn(text: string): string[] {
  return [...new Set(text.match(NAME))];
}

/** The names that the best passages add to the question, most promising first: what to search for next. */
export function newNames(question: string, passages: { text: string }[]): string[] {
  const asked = new Set(analyse(question).words);
  const names = new Map<string, number>();
  for (const [place, { text }] of passages.slice(0, PASSAGES).entries()) {
    const here = new Map<string, number>();
    for (const sentence of splitSentences(text)) {
      const shared = new Set(analyse(sentence).words.filter((word) => asked.has(word))).size;
      for (const found of namesIn(sentence)) {
        const name = found.replace(LEADING_ARTICLE, '');
        const { words } = analyse(name);
        // Any word is capitalised at the start of a sentence.
        const mayBePlain = /^\p{Lu}\p{Ll}*$/u.test(found) && sentence.search(/\p{L}/u) === sentence.indexOf(found);
        if (mayBePlain || name.length < 2 || MONTHS.includes(name) || words.every((word) => asked.has(word))) continue;
        here.set(name, Math.max(here.get(name) ?? 0, (0.5 + shared) * Math.min(words.length, 2)));
      }
    }
    for (const [name, score] of here) names.set(name, (names.get(name) ?? 0) + score / (1 + place) ** 2);
  }
  const ranked = [...names].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  return ranked.filter((name) => !ranked.some((longer) => longer.endsWith(` ${name}`)));
}
