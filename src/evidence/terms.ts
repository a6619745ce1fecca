export const STOP_WORDS = new Set(
  (
    'a an the and or but of in on at to for from by with as is are was were be been being am do does did has have ' +
    'had it its this that these those there he she his her him they them their i me my we our you your s t ' +
    'what which who whom whose when where why how many much would could should can will than then so if into about'
  ).split(' '),
);
export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]/u;
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+|\d+(?:[.,]\d+)*|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\d])+/gu;
/** What `WORD` comes to in ASCII, where it is several times quicker. */
const ASCII_WORD = /\d+(?:[.,]\d+)*|[a-z\d]+/g;
const NOT_ASCII = /\P{ASCII}/u;

/** Lower case, without accents or compatibility forms. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
}

/** The words that carry a text's meaning, in order: folded, lightly stemmed, and as pairs of characters in scripts without spaces. */
export function terms(text: string): string[] {
  const isAscii = !NOT_ASCII.test(text);
  const found: string[] = [];
  for (const word of (isAscii ? text.toLowerCase().match(ASCII_WORD) : fold(text).match(WORD)) ?? []) {
    if (!isAscii && UNSPACED.test(word)) {
      for (let at = 0; at === 0 || at + 1 < word.length; at++) found.push(word.slice(at, at + 2));
    } else if (!STOP_WORDS.has(word)) found.push(withoutEnding(word));
  }
  return found;
}

function withoutEnding(word: string): string {
  const ending = 'gdes'.includes(word.charAt(word.length - 1)) ? word.search(/(?<=...)(?:ing|ed|es|e|(?<!s)s)$/) : -1;
  return ending < 0 ? word : word.slice(0, ending);
}
