// Plain ranges, since each Unicode class costs milliseconds to compile.
const LETTER = String.raw`[\w\u00c0-\u1fff]`;
const JOINT = String.raw`[-'’&]|(?<!${LETTER}{2})\. | (?:(?:of|de|von|van|der|da|del|la) )?`;
const NAME = new RegExp(
  String.raw`(?<!${LETTER})\p{Lu}${LETTER}*(?:(?:${JOINT})\p{Lu}${LETTER}*){0,5}|(?<=[《「])[^》」\n]{2,20}|[ァ-ヺー・]{3,20}`,
  'gu',
);

/** Runs of capitalised words, and their like in Chinese and Japanese. */
export function namesIn(text: string): string[] {
  return [...new Set(text.match(NAME))];
}
