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
  return (fold(text).match(WORD) ?? []).flatMap((word) => {
    if (UNSPACED.test(word))
      return Array.from({ length: Math.max(1, word.length - 1) }, (_, at) => word.slice(at, at + 2));
    return STOP_WORDS.has(word) ? [] : [word.replace(/(?<=...)(?:ing|ed|es|e|(?<!s)s)$/, '')];
  });
}
