import type { Figure, Reading } from './figures.ts';
import { unitsAgree } from './units.ts';

/** How far a rounded figure may lie from the true one: 2.3 is "2" and 230 is "about 200", but never plainly "200". */
const ROUNDING = 0.25;
const UNMARKED_ROUNDING = 0.05;
/** 412 is "more than 300". */
const UNDERSTATEMENT = 0.3;

export function isEqual(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-9 * Math.abs(b);
}

/** Whether `actual` may honestly be written as this reading. */
export function roundsTo(actual: number, { value, step, isRound }: Reading, hedge: Figure['hedge']): boolean {
  if (isEqual(actual, value)) return true;
  const gap = Math.abs(actual - value) * (1 - 1e-9);
  if (hedge === 'over') return actual > value && gap <= UNDERSTATEMENT * actual && gap < 5 * step;
  if (hedge === 'under') return actual < value && gap <= ROUNDING * actual && gap < step;
  return gap <= step / 2 && gap <= (isRound && !hedge ? UNMARKED_ROUNDING : ROUNDING) * Math.abs(actual);
}

const mayBeMonth = ({ role }: Figure): boolean => role === 'month' || role === 'date';

/** Whether the claim's figure is the source's, up to spelling and honest rounding. */
export function restates(claimed: Figure, source: Figure): boolean {
  if ((claimed.role === 'month' && !mayBeMonth(source)) || (source.role === 'month' && !mayBeMonth(claimed)))
    return false;
  if (!unitsAgree(claimed.unit, source.unit)) return false;
  // "About 2000 people" is no year, but "1990" is never a rounded 1987.
  const mayRound = source.role === 'amount' && (claimed.role === 'amount' || claimed.role === 'year');
  for (const reading of claimed.readings)
    for (const { value } of source.readings)
      if (mayRound ? roundsTo(value, reading, claimed.hedge) : isEqual(value, reading.value)) return true;
  return false;
}

export function restatesAny(claimed: Figure, sources: readonly Figure[]): boolean {
  return sources.some((source) => restates(claimed, source));
}
