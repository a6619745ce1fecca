import type { Cell } from '../document.ts';

/** What a workbook's cells refer to. */
export interface Book {
  strings: string[];
  dateStyles: boolean[];
  from1904: boolean;
}

/** A cell as the XML has it. */
export interface Stored {
  type?: string;
  style?: string;
  value: string;
  formula?: string;
}

/** The day that Excel counts 1970 from, in each of its two calendars. */
const EPOCH = { 1900: 25_569, 1904: 24_107 };
const YEAR_10000 = 2_958_466;
/** ECMA-376, part 1, 18.8.30: the general formats, then the East Asian and the Thai. */
const BUILT_IN_DATES = [
  [14, 22],
  [45, 47],
  [27, 36],
  [50, 58],
  [71, 81],
] as const;

export function isDateFormat(id: number, code?: string): boolean {
  if (code === undefined) return BUILT_IN_DATES.some(([first, last]) => id >= first && id <= last);
  const signs = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|(?<=s\]?)[.,]0+|general/gi, '');
  return /[ymdhs]/i.test(signs) && !/[0#?]/.test(signs);
}

/** Excel writes a character that XML forbids as `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

export function cellOf({ type = 'n', style = '0', value, formula }: Stored, book: Book): Cell {
  // As an empty cell, a formula that was never calculated would be missing from a sum unnoticed.
  if (!value) return type === 'str' ? null : `=${formula}`;
  if (type === 's') return book.strings[Number(value)] ?? damaged(value);
  if (type === 'b') return value === '1' || value === 'true';
  if (type === 'd') return asWritten(value);
  if (type !== 'n') return unescaped(value);

  const number = Number(value);
  if (!Number.isFinite(number)) return value;
  if (book.dateStyles[Number(style)] && number >= 0 && number < YEAR_10000) return momentOf(number, book);
  // Excel shows 15 digits, and stores 0.1 + 0.2 with noise after them.
  return value.length <= 15 || Number.isInteger(number) ? number : Number(number.toPrecision(15));
}

function momentOf(days: number, { from1904 }: Book): string {
  const seconds = Math.round((days - EPOCH[from1904 ? 1904 : 1900]) * 86_400);
  const moment = new Date(seconds * 1000).toISOString();
  return days < 1 ? moment.slice(11, 19) : asWritten(moment);
}

function asWritten(iso: string): string {
  return iso.slice(0, 19).replace('T00:00:00', '').replace('T', ' ');
}

function damaged(index: string): never {
  throw new Error(`There is no shared string ${index}.`);
}
