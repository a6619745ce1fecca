import { expect, it } from 'vitest';
import { chartsOf } from '../../../src/reports/charts/charts-of.ts';
import { reportOf, table } from '../formats/samples.ts';

const rowsOf = (text: string) => text.split(' ; ').map((row) => row.split('|'));
const chartOf = (text: string, language = 'en', changes = {}) =>
  chartsOf(reportOf([table(rowsOf(text), changes)], { language }))[0];

const SALES = 'Country|Units sold|Change ; France|546,000|−24% ; Italy|348,000|−5% ; Germany|193,000|−46%';

it('compares confirmed figures, and names their sources', () => {
  const found = chartOf(SALES, 'en', { 0: { citations: [{ source: 3 }] } });
  expect(found?.sources).toEqual([1, 3]);
  expect(found?.chart).toMatchObject({
    type: 'bar',
    title: 'Units sold by country',
    labels: ['France', 'Italy', 'Germany'],
    series: [{ values: [546_000, 348_000, 193_000] }],
  });
});

it('draws years as a line, oldest first, with a gap where there is no figure', () => {
  expect(
    chartOf('Year|Profit ; 2024|€2.5 million ; 2023|n/a ; 2022|-€1 million ; 2020|€4 million')?.chart,
  ).toMatchObject({
    type: 'line',
    yLabel: '€ million',
    labels: ['2020', '2022', '2023', '2024'],
    series: [{ values: [4, -1, null, 2.5] }],
  });
});

it('sets the same measure in two years side by side, and leaves out the total', () => {
  const found = chartOf('Country|Sales 2023|Sales 2024|Staff ; A|1|2|70 ; B|3|4|80 ; Total|4|6|150', 'en', {
    2: { verdict: 'calculated' },
  });
  expect(found?.chart.series).toEqual([
    { name: 'Sales 2023', values: [1, 3] },
    { name: 'Sales 2024', values: [2, 4] },
  ]);
});

it.each([
  ['de', 'Land|Absatz ; A|1.200 ; B|3,5 ; C|1.000.000', [1200, 3.5, 1_000_000]],
  ['fr', 'Pays|Part ; A|1 200 % ; B|3,5 % ; C|0,125 %', [1200, 3.5, 0.125]],
  ['zh', '国家|销量 ; 法国|54.6万台 ; 德国|19.3万台 ; 英国|9.8万台', [54.6, 19.3, 9.8]],
  ['en', 'Quarter|Users ; Q1 2024|10 ; Q2 2024|20 ; Q3 2024|15', [10, 20, 15]],
  ['en', 'Plan|Price ; Basic|$5/month ; Team|$12/month ; Firm|$30/month', [5, 12, 30]],
])('reads the numbers of a table in %s: %s', (language, text, values) => {
  expect(chartOf(text, language)?.chart.series[0]?.values).toEqual(values);
});

it.each(['unchecked', 'calculated', undefined])('draws nothing when a row is %s', (verdict) => {
  expect(chartOf(SALES, 'en', { 1: { verdict } })).toBeUndefined();
});

it.each([
  ['mixed currencies', 'Plan|Price ; A|$5 ; B|€6 ; C|$7'],
  ['mixed scales', 'Company|Sales ; A|$900 million ; B|$1.2 billion ; C|$2 billion'],
  ['a range', 'Plan|Price ; A|$5–8 ; B|$6 ; C|$7'],
  ['a bound', 'Plan|Price ; A|>$5 ; B|$6 ; C|$7'],
  ['a sign in words', 'Country|Change ; A|5% lower ; B|6% lower ; C|7% lower'],
  ['a different measure in each row', 'Metric|Value ; Revenue|10 ; Staff|200 ; Offices|3'],
  ['measures under no heading', '|Model A|Model B ; Seats|5|7 ; Doors|4|5 ; Range|400|500'],
  ['measures that name a year', 'What|Value ; Sales 2024|10 ; Staff 2024|200 ; Sites 2024|3'],
  ['units in the labels', 'Product|Output ; Steel (t)|5 ; Oil (barrels)|6 ; Gas (m³)|7'],
  ['units in a column', 'Country|Price|Currency ; A|5|USD ; B|600|JPY ; C|7|EUR'],
  ['rates in the labels', 'Plan|Price ; Basic, monthly|$5 ; Basic, annual|$50 ; Team, monthly|$12'],
  ['figures of different years', 'Country|Year|Share ; A|2019|5% ; B|2024|6% ; C|2024|7%'],
  ['years as figures', 'Company|Started ; A|1998 ; B|2004 ; C|2015'],
  ['events in different years', 'Year|Case|Fine ; 2019|A|€50 ; 2021|B|€746 ; 2022|C|€405 ; 2023|D|€1,200'],
  ['a measure named in a column', 'Country|Indicator|Value ; A|Growth|5% ; B|Inflation|6% ; C|Growth|7%'],
  ['names that end in a number', 'Product|Card ; A|RTX 4090 ; B|RTX 4070 ; C|RTX 3060'],
  ['ranks', 'Country|Rank ; A|1 ; B|2 ; C|3'],
  ['versions', 'Product|Version ; A|1.2 ; B|3.10 ; C|2.0'],
  ['days of a month', 'Country|Vote ; A|3 May ; B|9 May ; C|21 May'],
  ['a point that may group thousands', 'Country|Sales ; A|356.000 ; B|193.000 ; C|98.000'],
  ['a decimal comma in English', 'Country|Share ; A|1,5% ; B|2,25% ; C|3% '],
  ['a repeated label', 'Country|Share ; A|5% ; A|6% ; B|7%'],
  ['only two figures', 'Country|Share ; A|5% ; B|6%'],
])('draws nothing for %s', (_, text) => {
  expect(chartOf(text)).toBeUndefined();
});
