import { terms } from '../terms.ts';
import { type Difference, foldWord, type Token } from './differences.ts';
import type { Statement } from './statements.ts';

const GERMAN = /\b(?:der|das|und|ist|nicht|eine[mnrs]?|wurden?|für|sich|mit|im|auf)\b/;
const GERMAN_BEFORE_NOUN = /^(?:d[aeiu]\w{1,2}|[aiz]\w?m|zur|k?ein|\p{Ll}+e[mnrs]?|\d.*)$/u;
const GERMAN_NOUN = /(?:ung|heit|keit|schaft|tion|tät|en|e)$/;

const isCapitalised = ({ text }: Token): boolean => /^\p{Lu}/u.test(text);
const isAcronym = ({ text }: Token): boolean => /^\p{Lu}+$/u.test(text);

/** Whether the claim puts, in the place of a name, another that the passages never mention. */
export function changesName(difference: Difference, sentence: Statement, statements: Statement[]): boolean {
  const { claimed, source } = difference;
  if (![...claimed, ...source].every(isCapitalised)) return false;
  if (!isName(difference, sentence, statements) || abbreviates(claimed, source) || abbreviates(source, claimed))
    return false;
  return claimed.some((word) => {
    const [term] = terms(word.text);
    return (
      term &&
      !source.some((other) => isRespelling(word.key, other.key)) &&
      !statements.some((statement) => statement.terms.has(term))
    );
  });
}

/** A capital proves nothing at the start of a sentence, or on a German noun. */
function isName({ source, after }: Difference, sentence: Statement, statements: Statement[]): boolean {
  const [first] = source;
  if (!first || terms(source.map(({ text }) => text).join(' ')).length === 0) return false;
  if (source.length > 1) return true;
  if (GERMAN.test(sentence.plain)) {
    const followsName = !!after && !after.opens && isCapitalised(after);
    return followsName || (!!after && !GERMAN_BEFORE_NOUN.test(after.key) && !GERMAN_NOUN.test(first.key));
  }
  if (!first.opens) return true;
  const elsewhere = new RegExp(`[\\p{Ll},] ${first.text}(?!\\p{L})|${first.text} \\p{Lu}`, 'u');
  return statements.some(({ plain }) => elsewhere.test(plain));
}

/** "WHO" and "J." spell out their initials. The shortest need not: "UK" for "Britain". */
function abbreviates(short: Token[], long: Token[]): boolean {
  if (!short.every(isAcronym)) return false;
  const letters = short.map(({ key }) => key).join('');
  if (long.every(isAcronym))
    return long
      .map(({ key }) => key)
      .join('')
      .startsWith(letters);
  return letters.length <= 2 || letters === 'usa' || letters[0] === long[0]?.key[0];
}

/** "Kyiv" and "Kiev", "Munich" and "München", "China" and "Chinese". */
function isRespelling(a: string, b: string): boolean {
  const consonants = (word: string): string =>
    foldWord(word)
      .replace(/(?<=.)[aeiouyhj]|(.)(?=\1)/g, '')
      .slice(0, 3);
  return a.slice(0, 4) === b.slice(0, 4) || consonants(a) === consonants(b);
}
