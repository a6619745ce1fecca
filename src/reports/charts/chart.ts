import { z } from 'zod';
import { FootnoteError } from '../../core/errors.ts';

const MAX_BARS = 120;
export const MAX_POINTS = 10_000;
export const TOO_MANY_POINTS = `A chart can show ${MAX_POINTS} points. Group or sample the data first.`;
const MAX_SERIES = 8;

const fields = z.object({
  type: z.enum(['bar', 'line', 'scatter', 'pie']),
  title: z.string(),
  xLabel: z.string().optional().describe('What the labels are'),
  yLabel: z.string().optional().describe('What the values are, with their unit'),
  labels: z.array(z.union([z.string(), z.number()])).describe('Categories, dates or x values'),
  series: z.array(
    z.object({
      name: z.string().optional(),
      values: z.array(z.number().nullable()).describe('One for each label; null for a gap'),
    }),
  ),
});

export type Chart = z.infer<typeof fields>;

export const chartSchema = fields.superRefine((chart, context) => {
  const message = faultOf(chart);
  if (message) context.addIssue({ code: 'custom', message });
});

export function checked(chart: Chart): Chart {
  const fault = faultOf(chart);
  if (fault) throw new FootnoteError(fault);
  return chart;
}

export const isNumber = (label: string | number): boolean =>
  typeof label === 'number' || /^-?\d+(?:\.\d+)?$/.test(label);

export const isYear = (label: string | number): boolean => /^(?:1[5-9]|2[01])\d\d$/.test(String(label));

export const isDate = (label: string | number): boolean =>
  /^\d{4}-\d\d(?:-\d\d)?$/.test(String(label)) && !Number.isNaN(Date.parse(String(label)));

/** Every word that the picture shows. */
export function wordsOf({ title, xLabel, yLabel, labels, series }: Chart): string {
  return [title, xLabel, yLabel, ...labels, ...series.map(({ name }) => name)].join(' ');
}

/** The chart in words, for readers who cannot see it. */
export function describe({ title, labels, series }: Chart): string {
  const points = labels
    .slice(0, 30)
    .map((label, at) => `${label}: ${series.map(({ values }) => values[at] ?? '–').join(', ')}`);
  return `${title}. ${points.join('; ')}${labels.length > points.length ? '; …' : ''}`;
}

function faultOf({ type, labels, series }: Chart): string | undefined {
  const values = series.flatMap((one) => one.values).filter((value) => value !== null);
  const uneven = series.find((one) => one.values.length !== labels.length);
  if (uneven) return `A series needs one value for each label: it has ${uneven.values.length} for ${labels.length}.`;
  if (values.length === 0) return 'There is nothing to draw. Give at least one label and one number.';
  if (series.length > MAX_SERIES) return `A chart can show ${MAX_SERIES} series. Choose those that matter most.`;
  if (values.length > MAX_POINTS) return TOO_MANY_POINTS;
  if (type === 'bar' && labels.length * series.length > MAX_BARS)
    return `A chart can show ${MAX_BARS} bars. Keep the largest, group them, or draw a line.`;
  if (type === 'scatter' && !labels.every(isNumber) && !labels.every(isDate))
    return 'A scatter chart needs numbers or dates along x. Draw bars to compare categories.';
  if (type === 'pie' && series.length > 1) return 'A pie shows one series. Draw bars to compare several.';
  if (type === 'pie' && (values.some((value) => value < 0) || !values.some((value) => value > 0)))
    return 'A pie needs positive parts of a whole. Draw bars for these values.';
  return undefined;
}
