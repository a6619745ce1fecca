import { clip } from '../../core/words.ts';

const WIDTHS: [letters: RegExp, ems: number][] = [
  [/[\p{M}\p{Cf}]/u, 0],
  [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff00-\uffef\p{Extended_Pictographic}]/u, 1],
  [/[mwMW%@жмшщыюфЖМШЩЫЮФ…—]/, 0.95],
  [/[\s.,:;'|!()ijlftrI-]/, 0.35],
  [/\p{Lu}/u, 0.72],
  [/\p{sc=Arabic}/u, 0.52],
];

/** Close to DejaVu Sans, which is wide, so that text also fits when a browser sets it in another font. */
export function widthOf(text: string, fontSize: number): number {
  const ems = [...text].map((letter) => WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? 0.63);
  return ems.reduce((sum, width) => sum + width, 0) * fontSize;
}

interface Room {
  width: number;
  fontSize: number;
  lines: number;
}

/** Breaks at spaces where it can, and ends in `…` when the lines run out. */
export function wrap(text: string, { width, fontSize, lines }: Room): string[] {
  const fits = (line: string): boolean => widthOf(line.trimEnd(), fontSize) <= width;
  const pieces = clip(text, 300)
    .split(/(?<= )/)
    .flatMap((word) => (fits(word) ? [word] : [...word]));
  const all: string[] = [];
  for (const piece of pieces) {
    const last = all.at(-1);
    if (last !== undefined && fits(last + piece)) all[all.length - 1] = last + piece;
    else all.push(piece);
  }
  return all.slice(0, lines).map((line, at) => line.trim() + (at === lines - 1 && all.length > lines ? '…' : ''));
}
