import { FootnoteError } from '../../core/errors.ts';
import { clip } from '../../core/words.ts';
import { checkInterval, type Schedule, WEEKDAYS } from './schedule.ts';

export const DAY_NAME = '(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?s?';

const FORMS = 'Try "Mondays at 9", "weekdays at 17:30", "every 6 hours" or "monthly on the 1st at noon".';
export const UNEVEN =
  /\b(?:every (?:other|second|\d+|two|three|four) (?!h)[a-z]+|fortnight\w*|bi-?(?:week|month)ly|quarterly|yearly|annually)/;
const TIME = /\b(\d{1,2})(?:[:.](\d\d))? ?(?:([ap])\.?m\b\.?|\b)/g;
const FILLER = /\b(?:every|each|once|on|at|and|the|of|in|a|per|from|starting|o['’]?clock|please)\b|[,&/+.!]/g;
const SPELLED = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
/** Someone who says "at 9" means the morning. Someone who says "at 5" may mean either. */
const FIRST_PLAIN_HOUR = 7;

/** Reads a schedule as people type it. It guesses nothing: a FootnoteError says what is missing or unclear. */
export function parseSchedule(typed: string): Schedule {
  let rest = inDigits(typed.toLowerCase().replace(/\s+/g, ' '));
  /** Takes what matches out of the text, so that only words which nothing understood are left. */
  function take(pattern: RegExp): RegExpExecArray[] {
    const found = [...rest.matchAll(pattern)];
    rest = rest.replace(pattern, ' ');
    return found;
  }

  if (/\bhourly|every (?:hour|(?:\d+ ?)?min)/.test(rest)) checkInterval(0);
  const uneven = UNEVEN.exec(rest)?.[0];
  if (uneven) throw new FootnoteError(`I cannot keep to "${clip(uneven, 40)}". Name the days. ${FORMS}`);

  const steps = take(/\bevery (\d+) ?h(?:ours?|rs?)?\b/g).map(([, hours]) => Number(hours));
  const dates = take(/\b(\d{1,2})(?:st|nd|rd|th)\b(?: day\b)?|\blast day\b/g).map(([, date]) => dateOf(date));
  const spans = take(new RegExp(`\\b(${DAY_NAME})(?: ?(?:-|–|to|through) ?(${DAY_NAME}))?\\b`, 'g'));
  const weekdays = [
    ...spans.flatMap(([, from = '', to = from]) => daysBetween(from, to)),
    ...take(/\b(?:week|work|working |business )days?\b/g).flatMap(() => [1, 2, 3, 4, 5]),
    ...take(/\bweekends?\b/g).flatMap(() => [6, 7]),
  ];
  const isWeekly = take(/\bweek(?:ly)?\b/g).length > 0;
  const isMonthly = take(/\bmonth(?:ly)?\b/g).length > 0 || dates.length > 0;
  const saysDaily = take(/\b(?:daily|(?:every)?day)\b/g).length > 0;
  const isDaily = saysDaily || steps.length > 0 || /\b(?:every|each) (?:morning|afternoon|evening)/.test(rest);
  const halves = take(/\b(?:(morning)|afternoon|evening)s?\b/g).map(([, morning]) => (morning ? 'a' : 'p'));
  const times = take(TIME);

  take(FILLER);
  const [unknown] = /\S+/.exec(rest) ?? [];
  if (unknown) throw new FootnoteError(`I do not understand "${clip(unknown, 40)}" in the schedule. ${FORMS}`);
  const kinds = [saysDaily, isWeekly || weekdays.length > 0, isMonthly].filter(Boolean).length;
  if (kinds > 1 || steps.length > 1 || halves.length > 1) {
    throw new FootnoteError(`That reads as two schedules, and a watch has one. ${FORMS}`);
  }
  if (isWeekly && weekdays.length === 0) throw new FootnoteError('Which day of the week? Say "Mondays at 9".');
  if (isMonthly && dates.length === 0)
    throw new FootnoteError('Which day of the month? Say "monthly on the 1st at 9".');
  if (kinds === 0 && !isDaily) throw new FootnoteError(`On which days? ${FORMS}`);

  return {
    ...(weekdays.length > 0 && new Set(weekdays).size < 7 && { weekdays: ascending(weekdays) }),
    ...(isMonthly && { dates: ascending(dates).map((date) => (date > 28 ? 'L' : date)) }),
    ...timesOfDay(
      times.map((time) => readTime(time, halves[0])),
      steps[0],
    ),
  };
}

function inDigits(text: string): string {
  return text
    .replace(/\b(?:12 ?)?(?:noon|midday)\b/g, '12pm')
    .replace(/\b(?:12 ?)?midnight\b/g, '12am')
    .replace(/\bfirst\b/g, '1st')
    .replace(/[a-z]+/g, (word) => String(SPELLED.indexOf(word) + 1 || word));
}

function dateOf(digits: string | undefined): number {
  if (digits === undefined) return 31;
  if (Number(digits) >= 1 && Number(digits) <= 28) return Number(digits);
  throw new FootnoteError(`Not every month has a day ${digits}. Choose from the 1st to the 28th, or "the last day".`);
}

function daysBetween(from: string, to: string): number[] {
  const indexOf = (name: string): number => WEEKDAYS.findIndex((day) => day.toLowerCase().startsWith(name.slice(0, 3)));
  return Array.from({ length: ((indexOf(to) - indexOf(from) + 7) % 7) + 1 }, (_, at) => ((indexOf(from) + at) % 7) + 1);
}

function readTime([typed, digits = '', minutes = '0', letter]: RegExpExecArray, partOfDay?: string): Time {
  const [hour, minute, shown] = [Number(digits), Number(minutes), typed.trim()];
  const isOnDial = hour >= 1 && hour <= 12;
  if (hour > 23 || minute > 59 || (letter && !isOnDial)) {
    throw new FootnoteError(`"${shown}" is not a time of day. Write it like 9am, 17:30 or noon.`);
  }
  const half = letter ?? partOfDay;
  if (half && isOnDial) return { hour: (hour % 12) + (half === 'p' ? 12 : 0), minute };
  if (hour < FIRST_PLAIN_HOUR && !digits.startsWith('0')) {
    throw new FootnoteError(`"${shown}" could be morning or afternoon. Say ${shown}am or ${shown}pm.`);
  }
  return { hour, minute };
}

interface Time {
  hour: number;
  minute: number;
}

/** With a `step` in hours, one time may say where the steps start. */
function timesOfDay(times: Time[], step: number | undefined): Pick<Schedule, 'hours' | 'minute'> {
  const [{ hour, minute } = { hour: 0, minute: 0 }] = times;
  if (step !== undefined) {
    checkInterval(step);
    if (24 % step > 0) throw new FootnoteError(`${step} hours do not divide a day. Use 3, 4, 6, 8 or 12.`);
    if (times.length > 1) throw new FootnoteError('Give one time to start from, as in "every 6 hours from 9".');
    return { hours: Array.from({ length: 24 / step }, (_, at) => (hour % step) + at * step), minute };
  }
  if (times.length === 0) throw new FootnoteError('At what time? Add one, such as "at 9", "at 17:30" or "at noon".');
  if (times.some((time) => time.minute !== minute)) {
    throw new FootnoteError('The times of one watch share their minutes, as in "at 9:30 and 17:30".');
  }
  const hours = ascending(times.map((time) => time.hour));
  checkInterval(Math.min(...hours.map((own, at) => (hours[at + 1] ?? Math.min(...hours) + 24) - own)));
  return { hours, minute };
}

function ascending(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}
