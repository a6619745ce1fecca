import { expect, it } from 'vitest';
import type { Cell } from '../../../src/documents/document.ts';
import { chartFromTable } from '../../../src/reports/charts/chart-from-table.ts';

const sheet = (...rows: Cell[][]) => ({ name: 'Sales', header: ['Region', 'Year', 'Units'], rows, notes: [] });
const sales = sheet(
  ['North', 2024, 0.1],
  ['South', 2023, 5],
  ['North', 2023, 0.2],
  [null, 2024, 1],
  ['East', 2022, 'n/a'],
);
const request = { type: 'bar', x: 'Region', y: 'Units', title: 'Sales' } as const;

it('sums rows that share a label, and says so on the axis', () => {
  expect(chartFromTable(sales, { ...request, x: 'region' })).toMatchObject({
    xLabel: 'Region',
    yLabel: 'Units (sum)',
    labels: ['North', 'South', '(blank)', 'East'],
    series: [{ values: [0.3, 5, 1, null] }],
  });
});

it('puts years in order', () => {
  const { labels, series } = chartFromTable(sales, { ...request, type: 'line', x: 'Year' });
  expect([labels, series[0]?.values]).toEqual([
    [2022, 2023, 2024],
    [null, 5.2, 1.1],
  ]);
});

it('keeps each row as a point of a scatter chart', () => {
  expect(chartFromTable(sales, { ...request, type: 'scatter', x: 'Year' }).labels).toHaveLength(5);
});

it('names the columns that exist', () => {
  expect(() => chartFromTable(sales, { ...request, y: ['Units', 'Profit'] })).toThrow(
    'There is no column "Profit". Choose from "Region", "Year", "Units".',
  );
});

it('refuses a sum that would miss a cell', () => {
  expect(() => chartFromTable(sheet(['North', 2024, 5], ['North', 2023, 'about 7']), request)).toThrow(
    '"about 7", which is not a number',
  );
});
