import { FootnoteError } from '../../core/errors.ts';

/** When a watch runs, by the clock on its owner's wall. With neither `weekdays` nor `dates`, it is every day. */
export interface Schedule {
  /** Ascending, with 1 for Monday and 7 for Sunday. */
  weekdays?: number[];
  /** Days of the month, ascending. `L` is its last. */
  dates?: (number | 'L')[];
  /** Ascending. */
  hours: number[];
  minute: number;
}

export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** It is well over the age of any cached search or page, also on the night when an hour is skipped. */
const SHORTEST_HOURS = 3;

export function checkInterval(hours: number): void {
  if (hours >= SHORTEST_HOURS) return;
  throw new FootnoteError(`That is too often. A watch runs at most every ${SHORTEST_HOURS} hours.`);
}

/** The first time after `after`. */
export async function nextTime(schedule: Schedule, timeZone: string, after: number): Promise<number> {
  const { CronExpressionParser } = await import('cron-parser');
  const { minute, hours, dates = '*', weekdays = '*' } = schedule;
  const cron = [minute, hours, dates, '*', weekdays].join(' ');
  return CronExpressionParser.parse(cron, { currentDate: after, tz: timeZone }).next().getTime();
}

/** Such as `Mondays and Thursdays at 09:00`. */
export function describeSchedule(schedule: Schedule): string {
  const { hours, minute } = schedule;
  const pad = (number: number): string => String(number).padStart(2, '0');
  return `${describeDays(schedule)} at ${list(hours.map((hour) => `${pad(hour)}:${pad(minute)}`))}`;
}

/** Such as `Mon 11 Jan 2027, 09:00`. */
export function describeTime(time: number, timeZone: string): string {
  const part = (options: Intl.DateTimeFormatOptions): string =>
    new Date(time).toLocaleString('en-GB', { timeZone, ...options });
  return `${part({ weekday: 'short' })} ${part({ dateStyle: 'medium' })}, ${part({ timeStyle: 'short' })}`;
}

function describeDays({ weekdays, dates }: Schedule): string {
  if (dates) return `monthly on the ${list(dates.map(ordinal))}`;
  if (!weekdays) return 'daily';
  return weekdays.join('') === '12345' ? 'weekdays' : list(weekdays.map((day) => `${WEEKDAYS[day - 1]}s`));
}

function ordinal(date: number | 'L'): string {
  if (date === 'L') return 'last day';
  return `${date}${(date < 4 || date > 20 ? ['th', 'st', 'nd', 'rd'][date % 10] : undefined) ?? 'th'}`;
}

function list(items: string[]): string {
  return [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(' and ');
}
