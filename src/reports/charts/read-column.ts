import { separatorsIn } from './scripts.ts';

export const NO_VALUE = /^\s*(?:[-–—]*|n\/?a|n\.a\.|none|unknown|not (?:available|reported|stated))\s*$/i;

/** A sign, a currency, digits and a unit. A range, a hedge or a remark does not match. */
const FIGURE =
  /^([-−–+]?)([A-Z]{0,2}\p{Sc}|[A-Z]{3}(?= )|)\s?([-−–+]?)(\d(?:[\d.,'’\s]*\d)?)\s?([\p{L}\p{Sc}%°²³/ ]{0,24})$/u;

const NOT_A_UNIT =
  /\b(?:st|nd|rd|th|or|up|down|more|less|max|min(?:imum)|est|approx|lower|higher|drop|fall|decline|decrease|loss|deficit|bce?|[ap]m|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|january|february|march|april|june|july|august|september|october|november|december)\b/i;

const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));

export interface Figures {
  /** As the cells write it, such as `€ million`. Empty for bare numbers. */
  unit: string;
  values: (number | null)[];
}

/** The numbers of a report's column, if each cell is one exact figure and all are in one unit. */
export function readColumn(cells: string[], language: string): Figures | undefined {
  const separators = separatorsIn(language);
  const units = new Set<string>();
  const values = cells.map((cell) => {
    if (NO_VALUE.test(cell)) return null;
    const [, sign, currency, innerSign, digits, unit = ''] = FIGURE.exec(cell.trim().replace(/\s/g, ' ')) ?? [];
    if (digits === undefined || NOT_A_UNIT.test(unit)) return Number.NaN;
    if (/^[A-Z]{3}$/.test(currency ?? '') && !CURRENCIES.has(currency ?? '')) return Number.NaN;
    units.add(`${currency} ${unit}`.trim());
    return readNumber(digits, separators.decimal) * (/[-−–]/.test(`${sign}${innerSign}`) ? -1 : 1);
  });
  const [unit, another] = units;
  return unit === undefined || another !== undefined || values.some(Number.isNaN) ? undefined : { unit, values };
}

function readNumber(digits: string, decimal: string): number {
  const [whole = '', fraction = '', more] = digits.split(decimal);
  const isGrouped = /^(?:0|[1-9]\d*|[1-9]\d{0,2}(?:\D\d{3})+)$/.test(whole);
  // "356.000" may have been copied from a source that groups thousands with the other sign.
  const isAmbiguous = fraction.length === 3 && /^[1-9]\d{0,2}$/.test(whole);
  if (more !== undefined || !isGrouped || isAmbiguous) return Number.NaN;
  return Number(`${whole.replace(/\D/g, '')}.${fraction}`);
}
