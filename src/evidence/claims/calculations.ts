import { isEqual, roundsTo } from './compare-figures.ts';
import type { Figure } from './figures.ts';
import { sum } from './number-words.ts';
import { convert, unitsAgree } from './units.ts';

/** Past this, some pair would give any result by chance. */
const MAX_OPERANDS = 24;

const likeliest = ({ readings }: Figure): number => readings[0]?.value ?? Number.NaN;

/** Whether a figure follows from these by a conversion, a sum, a difference, a share, a ratio or a change. */
export function follows(claimed: Figure, figures: Figure[], columns: Figure[][]): boolean {
  const years = figures.filter(({ role }) => role === 'year').slice(0, MAX_OPERANDS);
  if (claimed.period && years.some((year) => isPeriodOf(claimed, likeliest(year)))) return true;
  if (claimed.role !== 'amount') return false;

  const amounts = figures.filter(({ role }) => role === 'amount');
  if (conversions(claimed, amounts).some((result) => roundsToAny(result, claimed))) return true;

  const operands = amounts
    .filter((figure) => !figure.incidental || figure.unit || likeliest(figure) > 3)
    .slice(0, MAX_OPERANDS);
  const dimension = claimed.unit?.dimension;
  if (dimension === 'times') return alikePairs(operands).some(([a, b]) => isProportion(a / b, claimed));
  if (dimension === 'percent' && percentages(operands).some((result) => isProportion(result, claimed))) return true;

  const isAlike = ({ unit }: Figure): boolean =>
    dimension === 'percent' ? unit === claimed.unit : unit?.dimension !== 'percent' && unitsAgree(unit, claimed.unit);
  return [
    ...totals(operands.filter(isAlike)),
    ...columns.map((column) => sum(column.filter(isAlike).map(likeliest))),
    ...(dimension === 'time' ? alikePairs(years).map(([a, b]) => a - b) : []),
  ].some((result) => isTotal(result, claimed));
}

function isPeriodOf({ period, readings }: Figure, year: number): boolean {
  return readings.some(({ value }) => value === (period === 'decade' ? year - (year % 10) : Math.ceil(year / 100)));
}

function roundsToAny(result: number, { readings, hedge }: Figure): boolean {
  return readings.some((reading) => roundsTo(result, reading, hedge));
}

/** "40%" is a share to the nearest point, unless the claim says that it is rounded. */
function isProportion(result: number, { readings, hedge }: Figure): boolean {
  return readings.some(({ value, step }) => roundsTo(result, { value, step: Math.min(step, hedge ? 10 : 1) }, hedge));
}

/** One digit is hit by chance so often that it has to be exact, unless the claim says that it is rounded. */
function isTotal(result: number, { readings, hedge }: Figure): boolean {
  return readings.some((reading) =>
    reading.value < 10 * reading.step && !hedge ? isEqual(result, reading.value) : roundsTo(result, reading, hedge),
  );
}

function conversions({ unit: to }: Figure, amounts: Figure[]): number[] {
  return amounts.flatMap(({ unit: from, readings, negative }) =>
    from && to && from !== to && from.dimension === to.dimension
      ? readings.map(({ value }) => Math.abs(convert(negative ? -value : value, from, to)))
      : [],
  );
}

/** Each ordered pair of figures in the same unit. A text that writes "1.200" for 1200 does so throughout. */
function alikePairs(figures: Figure[]): [number, number][] {
  const last = ({ readings }: Figure): number => readings.at(-1)?.value ?? Number.NaN;
  return figures.flatMap((a) =>
    figures
      .filter((b) => b !== a && b.unit === a.unit)
      .flatMap((b): [number, number][] => [
        [likeliest(a), likeliest(b)],
        [last(a), last(b)],
      ]),
  );
}

function percentages(operands: Figure[]): number[] {
  const shares = operands.filter(({ unit }) => unit?.dimension === 'percent');
  const pairs = alikePairs(operands.filter((figure) => !shares.includes(figure)));
  return [
    ...pairs.flatMap(([a, b]) => [(100 * Math.abs(a - b)) / b, ...(a < b ? [(100 * a) / b] : [])]),
    ...shares.map((share) => 100 - likeliest(share)),
  ];
}

/** Sums and differences of two, and the sum of all in each unit. */
function totals(operands: Figure[]): number[] {
  const units = [...new Set(operands.map(({ unit }) => unit))];
  return [
    ...alikePairs(operands).flatMap(([a, b]) => [a + b, a - b]),
    ...units.map((unit) => sum(operands.filter((figure) => figure.unit === unit).map(likeliest))),
  ];
}
