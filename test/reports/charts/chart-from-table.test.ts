import { expect, it } from 'vitest';
import type { Cell } from '../../../src/documents/document.ts';
import { chartFromTable } from '../../../src/reports/charts/chart-from-table.ts';

const sheet = (...rows: Cell[][]) => ({
  name: 'Sales',
  header: ['Region', 'Year', 'Units'],
  rowCount: rows.length,
  batches: rows.map((row) => JSON.stringify([row])),
  notes: [],
});
const sales = sheet(
  ['North', 2024, 0.1],
  ['South', 2023, 5],
  ['North', 2023, 0.2],
  [null, 2024, 1],
  ['East', 2022, 'n/a'],
);
const request = { type: 'bar', x: 'Region', y: 'Units', title: 'Sales' } as const;

it('sums rows that share a label, and says so on the axis', async () => {
  expect(await chartFromTable(sales, { ...request, x: 'region' })).toMatchObject({
    xLabel: 'Region',
    yLabel: 'Units (sum)',
    labels: ['North', 'South', '(blank)', 'East'],
    series: [{ values: [0.3, 5, 1, null] }],
  });
});

it('puts years in order', async () => {
  const { labels, series } = await chartFromTable(sales, { ...request, type: 'line', x: 'Year' });
  expect([labels, series[0]?.values]).toEqual([
    [2022, 2023, 2024],
    [null, 5.2, 1.1],
  ]);
});

it('keeps each row with a value as a point of a scatter chart', async () => {
  expect((await chartFromTable(sales, { ...request, type: 'scatter', x: 'Year' })).labels).toHaveLength(4);
});

it('names the columns that exist', async () => {
  await expect(chartFromTable(sales, { ...request, y: ['Units', 'Profit'] })).rejects.toThrow(
    'There is no column "Profit". Choose from "Region", "Year", "Units".',
  );
});

it('refuses a sum that would miss a cell', async () => {
  await expect(chartFromTable(sheet(['North', 2024, 5], ['North', 2023, 'about 7']), request)).rejects.toThrow(
    '"about 7", which is not a number',
  );
});

it('refuses too many points without reading on', async () => {
  const many = sheet(...Array.from({ length: 10_001 }, (_, at) => [`Town ${at}`, 2024, 1]), [
    'Last',
    2024,
    'no number',
  ]);
  await expect(chartFromTable(many, { ...request, type: 'line' })).rejects.toThrow('10000 points');
});
