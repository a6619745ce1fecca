import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { FootnoteError } from '../../core/errors.ts';
import { mapStrings } from './scripts.ts';

export const FONT_FOLDER = join(
  dirname(createRequire(import.meta.url).resolve('dejavu-fonts-ttf/package.json')),
  'ttf',
);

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

let compiler: Promise<NodeCompiler> | undefined;

/** One for the process, since starting it reads the machine's fonts. It can open no file but the bundled fonts. */
export function typesetter(): Promise<NodeCompiler> {
  compiler ??= import('@myriaddreamin/typst-ts-node-compiler').then(({ NodeCompiler }) =>
    NodeCompiler.create({ workspace: FONT_FOLDER, fontArgs: [{ fontPaths: [FONT_FOLDER] }] }),
  );
  return compiler;
}

const STAND_INS: Record<string, string> = { '✅': '✓', '❌': '✗', '❎': '✗', '⭐': '★' };

/** The data without the ornaments that no font here has. Throws `MissingFont` where meaning would be lost. */
export async function drawable<T>(data: T): Promise<T> {
  const uncommon = [...new Set(JSON.stringify(data).match(UNCOMMON))].filter((sign) => !/\p{DI}/u.test(sign));
  if (uncommon.length === 0) return data;
  const missing = missingAmong(uncommon, await typesetter());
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
#for sign in json(bytes(sys.inputs.signs)) { box(sign); " " }`;

/** Typst has no call for this, but its PDF/A export refuses each character that would come out as a box, by name. */
function missingAmong(signs: string[], typst: NodeCompiler): string[] {
  try {
    typst.pdf({ mainFileContent: PROBE, inputs: { signs: JSON.stringify(signs) } }, { pdfStandard: 'a-2b' });
    return [];
  } catch (error) {
    const refusals = String(error).replace(/\\+u\{(\w+)\}/g, (_, hex) =>
      String.fromCodePoint(Number.parseInt(hex, 16)),
    );
    return signs.filter((sign) => refusals.includes(sign));
  }
}
