import type { Figure, Reading } from './figures.ts';
import { unitsAgree } from './units.ts';

/** How far a rounded figure may lie from the true one: 2.4 is "about 2", but never plainly "2". */
const PLAIN_ROUNDING = 0.05;
const HEDGED_ROUNDING = 0.25;

export function isEqual(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-9 * Math.abs(b);
}

/** Whether `actual` may honestly be written as this reading. */
export function roundsTo(actual: number, { value, step }: Reading, hedge: Figure['hedge']): boolean {
  const excess = actual - value;
  const gap = Math.abs(excess) * (1 - 1e-9);
  if (hedge === 'over' || hedge === 'under') {
    const isOnItsSide = hedge === 'over' ? excess > 0 : excess < 0;
    return isEqual(actual, value) || (isOnItsSide && gap < step && gap <= HEDGED_ROUNDING * actual);
  }
  return gap <= step / 2 && gap <= (hedge ? HEDGED_ROUNDING : PLAIN_ROUNDING) * Math.abs(actual);
}

/** Whether the claim's figure is the source's, up to spelling and honest rounding. */
export function restates(claimed: Figure, source: Figure): boolean {
  const roles = [claimed.role, source.role];
  if (roles.includes('month') && !roles.every((role) => role === 'month' || role === 'date')) return false;
  if (!unitsAgree(claimed.unit, source.unit)) return false;
  // "About 2000 people" is no year, but "1990" is never a rounded 1987.
  const mayRound = source.role === 'amount' && (claimed.role === 'amount' || claimed.role === 'year');
  return claimed.readings.some((reading) =>
    source.readings.some(({ value }) =>
      isEqual(value, reading.value) ? true : mayRound && roundsTo(value, reading, claimed.hedge),
    ),
  );
}
