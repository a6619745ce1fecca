import { memoize } from '../memoize.ts';
import { MONTHS } from './number-words.ts';

const BLOCK_MARK = /^ ?(?:> ?){0,4}(?:[-*+•] |#{1,6} )?/gm;
const ITEM_NUMBER = /^\d{1,3}[.)] (?![\d\p{Ll}])(\p{L}*)/gmu;
const LINK = /!?\[([^[\]\n]{0,300})\]\((?:[^\s()]|\([^\s()]{0,100}\)){0,1000}\)/g;
const CITATION = /\[\^?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\](?!`)/g;
const EMPHASIS = /`|(?<![\w*])[*_]{1,3}(?=\S)|(?<=\S)[*_]{1,3}(?![\w*])/g;

/** Arabic, Persian, Devanagari, Bengali and Thai digits. Each run starts at a multiple of 16, or six past one. */
const OTHER_DIGIT = /[٠-٩۰-۹०-९০-৯๐-๙]/g;

function asciiDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  return String((code - (code >= 0x966 && code <= 0x9ef ? 6 : 0)) % 16);
}

/** The text as a reader sees it: no Markdown, and one spelling for each kind of space, dash, quote and digit. */
export const plainText = memoize(withoutMarkup);

function withoutMarkup(markdown: string): string {
  return (
    markdown
      .normalize('NFC')
      // Not all of NFKC, which would turn 10² into 102.
      .replace(/[\uff01-\uff5eﬀ-ﬆ₀-₉…℃℉]/g, (char) => char.normalize('NFKC'))
      .replace(/[\u00ad\u200b-\u200f\u2060\ufeff]/g, '')
      .replace(/[^\S\n]+/g, ' ')
      .replace(BLOCK_MARK, '')
      // "5. März" is a date.
      .replace(ITEM_NUMBER, (item, word: string) => (MONTHS.has(word.toLowerCase()) ? item : word))
      .replace(LINK, '$1')
      .replace(/\\(?=[!-/:-@[-`{-~])/g, '')
      .replace(CITATION, '')
      .replace(EMPHASIS, '')
      .replace(/[‐-―−]/g, '-')
      .replace(/[‘’‚ʼ]/g, "'")
      .replace(/[“”„«»「」]/g, '"')
      .replace(OTHER_DIGIT, asciiDigit)
      // Chinese writes the 1970s as the seventies of the 20th century.
      .replace(/(\d\d) ?世纪 ?(\d0) ?年代/g, (_, century, decade) => `${century - 1}${decade}年代`)
      .replaceAll('٫', '.')
      .replaceAll('٬', ',')
      .trim()
  );
}

/** What two spellings of a plain sentence share. Signs and question marks stay, and so does the case of "5 mW". */
export function fold(plain: string): string {
  return plain
    .replace(/\d ?[mM][A-Z]|\p{Lu}+/gu, (found) => (/^\d/.test(found) ? found : found.toLowerCase()))
    .replace(/(?<=\d)\s+(?=\d)/g, '_')
    .replace(/^\||[\s"']+/g, '');
}
