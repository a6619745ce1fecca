/** What a cell means under each of two customs. It is ambiguous when both are there and they differ. */
export interface Reading {
  values: [first: number | string | undefined, second: number | string | undefined];
  unit?: string;
}

const PLAIN_INTEGER = /^-?(?:0|[1-9]\d{0,14})$/;
/** With three decimals, the point may be one between thousands. */
const PLAIN_DECIMAL = /^-?(?:0|[1-9]\d{0,14})\.(?:\d\d?|\d{4,20})$/;
const FULL_WIDTH = /[\uff01-\uff5e]/g;
const UNIT = /(?:[A-Z]{1,2})?\p{Sc}|%|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR/u;
const WITH_POINT = /^(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})?(?:\.\d+)?(?:e[-+]?\d+)?$/i;
const WITH_COMMA = /^(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)?(?:,\d+)?(?:e[-+]?\d+)?$/i;
/** Long runs of digits, and phone numbers, are names rather than amounts. */
const IDENTIFIER = /^(?:\d{16,}|\+\d{9,})$/;

/** With a decimal point, and with a decimal comma. */
export function readNumber(written: string): Reading | undefined {
  if (PLAIN_INTEGER.test(written)) return { values: [Number(written), Number(written)] };
  if (PLAIN_DECIMAL.test(written)) return { values: [Number(written), undefined] };
  const text = written.replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'));
  if (text.length > 40 || !/\d/.test(text) || IDENTIFIER.test(text)) return undefined;
  const unit = text.match(UNIT)?.[0];
  const signed = text.replace(UNIT, '').replace(/\s/g, ' ').replace(/[−–]/, '-').trim();
  const negative = signed.match(/^-(.+)$|^\((.+)\)$|^(.+)-$/);
  const digits = (negative ? negative.slice(1).join('') : signed.replace(/^\+/, '')).trim();
  const read = (pattern: RegExp, grouping: RegExp): number | undefined => {
    const value = pattern.test(digits) ? Number(digits.replace(grouping, '').replace(',', '.')) : Number.NaN;
    return Number.isFinite(value) ? (negative ? -value : value) : undefined;
  };
  const values: Reading['values'] = [read(WITH_POINT, /[, '’]/g), read(WITH_COMMA, /[. '’]/g)];
  return values.some((value) => value !== undefined) ? { values, unit } : undefined;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
/** Already as it will be written, and on a day that every month has. */
const PLAIN_DATE = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])(?: \d\d:\d\d(?::\d\d)?)?$/;
const DATE =
  /^(\d{1,4}|[a-z]{3,9})([-/. ]) ?(\d\d?|[a-z]{3,9})[-/., ] ?(\d{1,4})( \d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)?$/i;

/** With the day first, and with the month first. */
export function readDate(text: string): Reading | undefined {
  if (PLAIN_DATE.test(text)) return { values: [text, text] };
  const [, a = '', separator, b = '', c = '', time = ''] = text.match(DATE) ?? [];
  const iso = (year: string, monthText: string, day: string): string | undefined => {
    const month = Number(monthText) || MONTHS.findIndex((name) => name.startsWith(monthText.toLowerCase())) + 1;
    const exists =
      month >= 1 &&
      month <= 12 &&
      Number(day) >= 1 &&
      Date.UTC(Number(year), month - 1, Number(day)) < Date.UTC(Number(year), month);
    return exists ? `${year}-${`${month}`.padStart(2, '0')}-${`${Number(day)}`.padStart(2, '0')}${time}` : undefined;
  };
  let values: Reading['values'] = [undefined, undefined];
  if (/^\d{4}$/.test(a)) values.fill(iso(a, b, c));
  // Nobody who puts the month first writes dates with dots.
  else if (c.length === 4) values = [iso(c, b, a), separator === '.' ? undefined : iso(c, a, b)];
  return values.some(Boolean) ? { values } : undefined;
}
