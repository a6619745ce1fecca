import { FootnoteError } from '../../core/errors.ts';
import { mapStrings } from './scripts.ts';
import { typeset } from './typeset.ts';

/** Characters that the bundled fonts may lack. The ranges are common Latin, Greek, Cyrillic and punctuation. */
export const UNCOMMON = /[^\s!-~¡-ſΑ-ΡΣ-ώЀ-џ‐-‧€−]/gu;

const SCRIPTS = Object.entries({
  Japanese: /[\p{sc=Hiragana}\p{sc=Katakana}]/u,
  Korean: /\p{sc=Hangul}/u,
  Chinese: /\p{sc=Han}/u,
  Devanagari: /\p{sc=Devanagari}/u,
  Bengali: /\p{sc=Bengali}/u,
  Tamil: /\p{sc=Tamil}/u,
  Thai: /\p{sc=Thai}/u,
  emoji: /\p{Extended_Pictographic}/u,
});

export class MissingFont extends FootnoteError {
  /** Such as `Chinese`. */
  readonly script: string;

  constructor(letters: string[]) {
    const script = SCRIPTS.find(([, sign]) => sign.test(letters.join('')))?.[0] ?? `“${letters.slice(0, 5).join('')}”`;
    super(`This machine has no font for ${script}. Install the Noto fonts on it, or use English labels.`);
    this.script = script;
  }
}

const STAND_INS: Record<string, string> = { '✅': '✓', '❌': '✗', '❎': '✗', '⭐': '★' };

/** The data without the ornaments that no font here has. Throws `MissingFont` where meaning would be lost. */
export async function drawable<T>(data: T): Promise<T> {
  const uncommon = [...new Set(JSON.stringify(data).match(UNCOMMON))].filter((sign) => !/\p{DI}/u.test(sign));
  if (uncommon.length === 0) return data;
  const missing = await missingAmong(uncommon);
  const letters = missing.filter((sign) => /[\p{L}\p{N}\p{Sc}\p{Sm}]/u.test(sign));
  if (letters.length > 0) throw new MissingFont(letters);
  return mapStrings(data, (text) => {
    const kept = text.replace(UNCOMMON, (sign) => (missing.includes(sign) ? (STAND_INS[sign] ?? '') : sign));
    // An emoji that stands alone, as in a table's cell, is no ornament.
    if (/\p{Extended_Pictographic}/u.test(text) && /^[\s\p{DI}]*$/u.test(kept)) throw new MissingFont([...text]);
    return kept;
  });
}

const PROBE = `#set document(date: datetime(year: 2000, month: 1, day: 1))
#for sign in json(bytes(sys.inputs.data)) { box(sign); " " }`;

/** Typst has no call for this, but its PDF/A export refuses each character that would come out as a box, by name. */
async function missingAmong(signs: string[]): Promise<string[]> {
  const outcome = await typeset(PROBE, signs, 'a-2b');
  if ('pdf' in outcome) return [];
  const named = outcome.refusal.replace(/\\+u\{(\w+)\}/g, (_, hex) => String.fromCodePoint(Number.parseInt(hex, 16)));
  return signs.filter((sign) => named.includes(sign));
}
