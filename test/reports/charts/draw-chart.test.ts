import { load } from 'cheerio/slim';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FootnoteError } from '../../../src/core/errors.ts';
import { type Chart, chartSchema } from '../../../src/reports/charts/chart.ts';
import { chartSvg, drawChart } from '../../../src/reports/charts/draw-chart.ts';

const TYPES = ['bar', 'line', 'scatter', 'pie'] as const;

const chartOf = (type: Chart['type'], labels: Chart['labels'], ...series: (number | null)[][]): Chart => ({
  type,
  title: 'Sales',
  labels,
  series: series.map((values) => ({ values })),
});
const counting = (length: number, from = 0) => Array.from({ length }, (_, at) => from + at);

async function drawn(chart: Chart, language = 'en') {
  const $ = load(await chartSvg(chart, { width: 720, language }), { xml: true });
  return {
    $,
    texts: $('text')
      .not('[opacity="0"]')
      .toArray()
      .map((text) => $(text).text()),
  };
}

it.each(TYPES)('draws a %s chart as a PNG, even of one point', async (type) => {
  const png = Buffer.from(await drawChart(chartOf(type, [2024], [5])));
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1440]);
});

it('draws bars in proportion from zero, each with its figure', async () => {
  const { $, texts } = await drawn(chartOf('bar', ['A', 'A', 'B', 'C'], [1000, 1100, -500, null]));
  const heights = $('.mark-rect path')
    .toArray()
    .map(({ attribs }) => Number(/v([\d.]+)/.exec(attribs.d ?? '')?.[1]));
  expect(heights.map((height) => Math.round((height / (heights[0] ?? 0)) * 1000))).toEqual([1000, 1100, 500, 0]);
  expect(texts).toEqual(expect.arrayContaining(['Sales', '1,100', '−500', '–']));
});

it('writes years without a separator, and figures as the language does', async () => {
  const { texts } = await drawn(chartOf('line', [2020, 2021, 2024], [1500.5, 2, 3]), 'de');
  expect(texts).toEqual(expect.arrayContaining(['2020', '2021', '2024', '1.500,5']));
});

it('shows the label of every one of many bars', async () => {
  const labels = counting(60).map((at) => `Regional office number ${at}`);
  expect((await drawn(chartOf('bar', labels, counting(60)))).texts).toEqual(expect.arrayContaining(labels));
});

it('gathers the smallest slices of a pie', async () => {
  const { texts } = await drawn(
    chartOf(
      'pie',
      counting(10).map((at) => `Maker ${at}`),
      counting(10, 1),
    ),
  );
  expect(texts).toEqual(expect.arrayContaining(['Maker 9 (10)', '18.2%', '3 others (6)']));
});

it('keeps any label as text', async () => {
  const pieces = ['"', "'", '\\', '<g>', ']]>', '&', '__proto__', 'datum.x', '{', '[0]', '$&'];
  const words = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 2 }).map((all) => all.join(''));
  const property = fc.asyncProperty(words, fc.constantFrom('bar', 'line'), async (text, type) => {
    const series = [
      { name: text, values: [1] },
      { name: 'Other', values: [2] },
    ];
    const { texts } = await drawn({ type, title: text, xLabel: text, yLabel: text, labels: [text], series });
    expect(texts.filter((shown) => shown === text)).toHaveLength(5);
  });
  await fc.assert(property, {
    seed: 7,
    numRuns: 30,
    examples: [
      ['if', 'bar'],
      ['constructor', 'line'],
    ],
  });
});

it('refuses to draw boxes for letters that no font has', async () => {
  await expect(drawChart(chartOf('bar', ['\u{30000}'], [1]))).rejects.toThrow('no font for Chinese');
});

it.each([
  ['one value for each label', chartOf('bar', ['A', 'B'], [1])],
  ['nothing to draw', chartOf('line', ['A'], [null])],
  ['120 bars', chartOf('bar', counting(121), counting(121))],
  ['numbers or dates along x', chartOf('scatter', ['A'], [1])],
  ['positive parts', chartOf('pie', ['A', 'B'], [2, -1])],
  ['one series', chartOf('pie', ['A'], [1], [2])],
])('says what is wrong: %s', async (words, chart) => {
  expect(chartSchema.safeParse(chart).error?.message).toContain(words);
  await expect(drawChart(chart)).rejects.toThrow(FootnoteError);
});

it('leaves the built-in objects of the program as they were', async () => {
  await drawChart(chartOf('bar', ['a', 'b'], [1, 2]));
  expect(JSON.stringify(new Set([1]))).toBe('{}');
});
