import { isEqual, roundsTo } from './compare-figures.ts';
import type { Figure, Reading } from './figures.ts';
import { sum } from './number-words.ts';
import { convert, unitsAgree } from './units.ts';

/** Past this, some pair would give any result by chance. */
const MAX_OPERANDS = 24;

const likeliest = ({ readings }: Figure): number => readings[0]?.value ?? Number.NaN;

/** Whether a figure follows from these by a conversion, a sum, a difference, a share, a ratio or a change. */
export function follows(claimed: Figure, figures: Figure[], columns: Figure[][]): boolean {
  if (claimed.role !== 'amount') return false;
  const amounts = figures.filter(({ role }) => role === 'amount');
  // One digit is hit by chance so often that it has to be exact, unless the claim says that it is rounded.
  const gives = (result: number): boolean =>
    claimed.readings.some((reading) =>
      isRough(reading) && !claimed.hedge ? isEqual(result, reading.value) : roundsTo(result, reading, claimed.hedge),
    );
  const rounds = (result: number): boolean =>
    claimed.readings.some((reading) => roundsTo(result, reading, claimed.hedge));

  if (conversions(claimed, amounts).some(rounds)) return true;
  const operands = amounts
    .filter((figure) => !figure.incidental || figure.unit || likeliest(figure) > 3)
    .slice(0, MAX_OPERANDS);
  const dimension = claimed.unit?.dimension;
  const exactly = claimed.readings.map((reading) => ({
    ...reading,
    step: Math.min(reading.step, claimed.hedge ? 10 : 1),
  }));
  const isProportion = (result: number): boolean =>
    exactly.some((reading) => roundsTo(result, reading, claimed.hedge ?? 'about'));
  if (dimension === 'percent' && percentages(operands).some(isProportion)) return true;
  if (dimension === 'times') return alikePairs(operands).some(([a, b]) => isProportion(a / b));

  const isAlike = (figure: Figure): boolean =>
    dimension === 'percent'
      ? figure.unit === claimed.unit
      : figure.unit?.dimension !== 'percent' && unitsAgree(figure.unit, claimed.unit);
  const years = dimension === 'time' ? figures.filter(({ role }) => role === 'year').slice(0, MAX_OPERANDS) : [];
  return [
    ...totals(operands.filter(isAlike)),
    ...columns.map((column) => sum(column.filter(isAlike).map(likeliest))),
    ...alikePairs(years).map(([a, b]) => a - b),
  ].some(gives);
}

function isRough({ value, step }: Reading): boolean {
  return value < 10 * step;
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
