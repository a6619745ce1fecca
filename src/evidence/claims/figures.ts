import { memoize } from '../memoize.ts';
import { anyOf, compose, MONTHS, NUMBER_WORDS, SCALES } from './number-words.ts';
import { plainText } from './plain-text.ts';
import { type Unit, unitBetween } from './units.ts';

/** A value, and the place of its last significant digit. */
export interface Reading {
  value: number;
  step: number;
  /** Whether it ends in zeros, which may or may not be significant. */
  isRound?: boolean;
}

export interface Figure {
  /** Offsets in the plain text. */
  start: number;
  end: number;
  /** The likeliest first: "1.200" is 1.2 in English and 1200 in German. */
  readings: Reading[];
  /** A `date` is a part of a date in digits. A `label` is a part of a name, as in "GPT-4". */
  role: 'amount' | 'year' | 'day' | 'month' | 'date' | 'label';
  /** Often no figure at all: "one of", "Theresa May", "COVID-19". */
  incidental: boolean;
  unit: Unit | undefined;
  negative: boolean;
  hedge: 'about' | 'over' | 'under' | undefined;
  /** The word after it, which is usually what it counts. */
  noun: string | undefined;
  /** Set for "the 1990s" and "the 19th century". */
  period: 'decade' | 'century' | undefined;
}

const HAN = /[\u4e00-\ud7af]/;
const LETTER = '[a-zß-ỹ]';
const spelled = (words: Iterable<string>): string => anyOf([...words].filter((word) => !HAN.test(word)));
const NUMERALS = [...NUMBER_WORDS.keys(), ...SCALES.keys()];
const HAN_NUMERAL = `(?![百]分|[千兆][米克瓦])[${NUMERALS.filter((word) => HAN.test(word)).join('')}]`;
const HAN_RUN = String.raw`(?:${HAN_NUMERAL}|(?<=[万萬亿億兆])\d{1,4}(?=[千百万萬亿億])){1,16}`;
const SCALE_RUN = `(?:[ -]?${spelled(SCALES.keys())}(?!${LETTER})){1,2}`;
const WORD = spelled([...NUMBER_WORDS.keys(), ...[...SCALES.keys()].filter((word) => word.length > 4)]);
const WORD_RUN = `(?<!${LETTER})${WORD}(?:(?:[ -]|und|(?<=hundred|thousand) and )?${WORD}){0,8}(?!${LETTER})`;
const DIGITS = String.raw`[1-9]\d{0,2}(?:[ ']\d{3}){1,6}(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![^ (])\.\d+`;
const FRACTION = String.raw`\b(?:half|hälfte|(?:an?|one|two|three|four|ein|zwei|drei)[ -](?:third|quarter|fifth|drittel|viertel)s?|(?:one|two|three|four|nine) (?:in|out of) (?:three|four|five|ten))\b`;
const FIGURE = new RegExp(
  String.raw`https?://\S+|(?<digits>${DIGITS})(?<scale>${SCALE_RUN}| ?[多余]?${HAN_RUN})?|(?<fraction>${FRACTION})` +
    `|(?<words>${WORD_RUN}|${HAN_RUN})|(?<!${LETTER})(?<month>${anyOf(MONTHS.keys())})(?!${LETTER})`,
  'g',
);
const NUMERAL = new RegExp(String.raw`\d+|${anyOf(NUMERALS)}`, 'g');

const GROUPED =
  /^[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}(?:,\d{3})*(?:\.\d+)?|(?:\.\d{3})+(?:,\d+)?|(?:[ ']\d{3})+(?:[.,]\d+)?)$/;
const NUMERIC_DATE = /\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d{4}-[01]\d\b|\b\d\d?\/\d{4}|\d\d? ?月/g;
const RANGE = /^ ?%? ?(?:-|to|and|or|bis|und|à|et|до|至|到) ?[$€£]?$/;
const SUFFIXES: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9, t: 1e12 };
const HEDGES = [
  [
    'over',
    /(?:\b(?:over|above|more than|at least|exceed\w*|über|mehr als|plus de|más de)|более|свыше|超过|[>≥]) ?\W?$/,
  ],
  [
    'under',
    /(?:\b(?:under|below|less than|fewer than|nearly|almost|fast|knapp|unter|près de|casi)|почти|近|[<≤]) ?\W?$/,
  ],
  ['about', /(?:\b(?:about|around|roughly|approx\S*|some|circa|ca\.|rund|etwa|environ|unos)|около|约|[~≈]) ?\W?$/],
] as const;
const PERIODS = [
  ['decade', /^(?:'?s\b|ern?\b|-х| ?年代)/],
  ['century', /^(?:st|nd|rd|th|e|\.)?[ -]?(?:century|jahrhundert|siècle|век|世[纪紀])/],
] as const;
/** The year before each Japanese era's first. */
const ERAS: Record<string, number> = { 令和: 2018, 平成: 1988, 昭和: 1925 };

/** Whether a sentence states a number, a year or a date, and so needs a source. */
export function statesFigure(text: string): boolean {
  return readFigures(plainText(text)).some((figure) => !figure.incidental);
}

/** The numbers, years and parts of dates in a plain text, however they are spelled. */
export const readFigures = memoize<readonly Figure[]>(findFigures);

function findFigures(plain: string): Figure[] {
  // İ is the one letter whose lower case is longer, which would shift the offsets.
  const text = plain.replaceAll('İ', 'I').toLowerCase();
  const figures = [...text.matchAll(FIGURE)].flatMap(({ 0: found, groups = {}, index: start }) => {
    const figure = inContext(text, start, start + found.length);
    const { digits, scale, fraction, words, month } = groups;
    if (digits) return fromDigits(figure, digits, scale, text);
    if (words) return [fromWords(figure, words)];
    if (fraction) return [fromFraction(figure, fraction)];
    return month ? fromMonth(figure, month, plain) : [];
  });
  figures.forEach((figure, at) => {
    const next = figures[at + 1];
    if (next) readTogether(figure, next, text);
  });
  return figures;
}

function inContext(text: string, start: number, end: number): Figure {
  const before = text.slice(Math.max(0, start - 20), start);
  const after = text.slice(end, end + 28);
  return {
    start,
    end,
    readings: [],
    role: 'amount',
    incidental: false,
    unit: unitBetween(before, after),
    negative: /(?:^|[ (|])-$|minus $/.test(before),
    hedge: HEDGES.find(([, pattern]) => pattern.test(before))?.[0],
    noun: /^[ -]?([a-zß-ỹ]{3,}|[\u4e00-\u9fff])/.exec(after)?.[1],
    period: PERIODS.find(([, pattern]) => pattern.test(after))?.[0],
  };
}

export function reading(value: number): Reading {
  const [digits = '', exponent] = Number(value.toPrecision(14)).toExponential().split('e');
  const step = 10 ** (Number(exponent) - Math.max(0, digits.length - 2));
  return { value, step, isRound: step > 1 };
}

export function scaled({ value, step, isRound }: Reading, scale: number): Reading {
  return { value: value * scale, step: step * scale, isRound };
}

function readDigits(digits: string): Reading[] {
  const decimal = (whole: string, places = ''): Reading =>
    places ? { value: Number(`${whole}.${places}`), step: 10 ** -places.length } : reading(Number(whole));
  const parts = digits.split(/\D/);
  if (!GROUPED.test(digits)) return parts.length <= 2 ? [decimal(parts[0] ?? '', parts[1])] : [];

  const separators = digits.match(/\D/g) ?? [];
  const places = separators[0] === separators.at(-1) ? '' : parts.pop();
  const grouped = decimal(parts.join(''), places);
  if (separators.length > 1) return [grouped];
  const fraction = decimal(parts[0] ?? '', parts[1]);
  if (separators[0] === '.') return [fraction, grouped];
  if (separators[0] === ',') return digits.endsWith('0') ? [grouped] : [grouped, fraction];
  return [grouped];
}

function fromDigits(figure: Figure, digits: string, scale: string | undefined, text: string): Figure[] {
  const { start, end } = figure;
  const readings = readDigits(digits);
  const [first] = readings;
  // A date, a version or a list such as "1,2,3".
  if (!first) {
    return [...digits.matchAll(/\d+/g)].flatMap(({ 0: part, index }) =>
      fromDigits(inContext(text, start + index, start + index + part.length), part, undefined, text),
    );
  }
  if (scale) {
    const words = scale.match(NUMERAL) ?? [];
    const isCompound = words.some((word) => !SCALES.has(word));
    const read = (lead: Reading): Reading =>
      isCompound ? reading(compose(lead.value, words)) : scaled(lead, compose(1, words));
    return [{ ...figure, readings: readings.map(read) }];
  }

  const before = text.slice(Math.max(0, start - 10), start);
  const after = text.slice(end, end + 10);
  const role = roleOf(digits, before, after, figure.unit);
  const suffix = SUFFIXES[/^ ?([kmbt])(?![a-z²³/\d])/.exec(after)?.[1] ?? ''];
  if (suffix) {
    const large = readings.map((lead) => scaled(lead, suffix));
    const isMoney = /[$€£₹]$/.test(before);
    readings.splice(isMoney ? 0 : readings.length, isMoney ? readings.length : 0, ...large);
  }
  if (/^(?::\d\d)? ?p\.?m\b/.test(after)) readings.push(reading(first.value + 12));
  const era = ERAS[before.slice(-2)];
  if (era) readings.push(reading(era + first.value));
  if (digits.length === 2 && (role === 'date' || /(?:'|\d{4}[-/])$/.test(before) || /^s\b/.test(after))) {
    readings.push(...[1800, 1900, 2000].map((century) => reading(century + first.value)));
  }
  const unit = role === 'amount' ? figure.unit : undefined;
  return [{ ...figure, readings, role, unit, incidental: role === 'label' || digits === '00' }];
}

function roleOf(digits: string, before: string, after: string, unit: Unit | undefined): Figure['role'] {
  const isInDate = [...`${before}${digits}${after}`.matchAll(NUMERIC_DATE)].some(
    ({ 0: date, index }) => index <= before.length && index + date.length >= before.length + digits.length,
  );
  if (/^(?:1\d|20)\d\d$/.test(digits) && !unit) return 'year';
  if (isInDate) return 'date';
  return !unit && /[a-zа-я]-?$/.test(before) ? 'label' : 'amount';
}

function fromWords(figure: Figure, run: string): Figure {
  const words = run.match(NUMERAL) ?? [];
  const isYear = /^[零〇一二三四五六七八九]{4}$/.test(run);
  const value = isYear ? Number(words.map((word) => NUMBER_WORDS.get(word)).join('')) : compose(undefined, words);
  const isPrecise = figure.unit?.dimension === 'percent' || (value > 12 && !SCALES.has(run));
  return {
    ...figure,
    readings: [reading(value)],
    role: figure.noun === '月' ? 'date' : 'amount',
    incidental: !isPrecise,
  };
}

function fromFraction(figure: Figure, fraction: string): Figure {
  const [count = '', ...rest] = fraction.split(/[ -]/);
  const part = rest.at(-1) ?? '';
  const parts =
    NUMBER_WORDS.get(part) ??
    ['', 'third|drittel', 'quarter|viertel', 'fifth'].findLastIndex((name) => part.match(name)) + 2;
  const value = (100 * (NUMBER_WORDS.get(count) ?? 1)) / parts;
  return { ...figure, readings: [{ value, step: 5 }], unit: unitBetween('', '%'), incidental: true };
}

function fromMonth(figure: Figure, name: string, plain: string): Figure[] {
  const { start, end } = figure;
  const isByNumber =
    /\d\S{0,2} (?:of |de )?$/.test(plain.slice(Math.max(0, start - 8), start)) ||
    /^\.? \d/.test(plain.slice(end, end + 3));
  const isCapitalised = start > 0 && !plain.startsWith(name, start);
  if (!isByNumber && !isCapitalised) return [];
  return [{ ...figure, readings: [reading(MONTHS.get(name) ?? 0)], role: 'month', unit: undefined, incidental: true }];
}

/** A number beside a month is a day, and "3 to 5 million tonnes" starts at three million tonnes. */
function readTogether(figure: Figure, next: Figure, text: string): void {
  const between = text.slice(figure.end, Math.min(next.start, figure.end + 12));
  const [low] = figure.readings;
  const [high] = next.readings;
  if (!low || !high) return;
  if (/^(?:st|nd|rd|th|er|\.)? (?:of |de )?$/.test(between)) {
    if (next.role === 'month' && low.value <= 31) figure.role = 'day';
    if (figure.role === 'month' && high.value <= 31) next.role = 'day';
  }
  if (!RANGE.test(between) || figure.role !== 'amount') return;
  figure.unit ??= next.unit;
  const scale = compose(
    1,
    text
      .slice(next.start, next.end)
      .replace(/^[\d., ]+/, '')
      .match(NUMERAL) ?? [],
  );
  if (scale >= 1000 && low.value < 1000) figure.readings.push(scaled(low, scale));
}
