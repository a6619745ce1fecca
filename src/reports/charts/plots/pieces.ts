import type { TopLevelSpec } from 'vega-lite';
import { type Chart, isDate } from '../chart.ts';
import { localeOf, runsLeftward } from '../scripts.ts';
import { widthOf, wrap } from '../text-size.ts';

export interface Canvas {
  width: number;
  language: string;
}

export type Plot = Extract<TopLevelSpec, { layer: unknown }>;
export type Encoding = NonNullable<Plot['encoding']>;

export const FONT_SIZE = 13;
export const INK = '#1f2933';
/** Distinct for colour-blind readers too. */
export const COLOURS = ['#2563a8', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#6b5ca5', '#8a949e'];

export function rowsOf({ labels, series }: Chart, canvas: Canvas): Row[] {
  const figure = figuresIn(canvas);
  return series.flatMap(({ values }, index) =>
    values.map((value, at) => {
      const label = labels[at] ?? '';
      const x = isDate(label) ? Date.parse(String(label)) : Number(label);
      return { at, x, series: index, value, text: value === null ? '–' : figure(value) };
    }),
  );
}

interface Row {
  at: number;
  x: number;
  series: number;
  value: number | null;
  text: string;
}

export function figuresIn({ language }: Canvas): (value: number) => string {
  const usual = new Intl.NumberFormat(localeOf(language), { maximumFractionDigits: 3 });
  const small = new Intl.NumberFormat(localeOf(language), { maximumSignificantDigits: 3 });
  return (value) => (Math.abs(value) < 1 ? small : usual).format(value).replace('-', '−');
}

export function valueAxis({ yLabel, series }: Chart, length: number, tickCount: number): Encoding['y'] {
  const title = axisTitle(yLabel ?? (series.length === 1 ? series[0]?.name : undefined), length);
  return {
    field: 'value',
    type: 'quantitative',
    stack: null,
    axis: {
      title,
      tickCount,
      format: ',.12~r',
      labelOverlap: true,
      labelSeparation: 10,
      labelFlush: false,
      labelPadding: 6,
      domain: false,
      ticks: false,
      gridColor: { condition: { test: 'datum.value === 0', value: '#7b8794' }, value: '#e4e7eb' },
    },
  };
}

export function legendOf(
  names: string[],
  { width }: Canvas,
): { color: Encoding['color']; param: { name: string; value: string[] } } {
  const value = names.map((name) => lines(name, width - 70, 1)[0] ?? '');
  const widest = Math.max(...value.map((name) => widthOf(name, FONT_SIZE)));
  const columns = Math.max(1, Math.floor((width * 0.62) / (widest + 36)));
  const legend = names.length > 1 || names[0] ? { labelExpr: 'names[datum.value]', columns } : null;
  return {
    color: { field: 'series', type: 'nominal', scale: { domain: names.map((_, at) => at) }, legend },
    param: { name: 'names', value },
  };
}

/** A lone series is named by its axis. */
export function seriesNames({ series }: Chart): string[] {
  return series.length === 1 ? [''] : series.map(({ name }, at) => name ?? `#${at + 1}`);
}

export const heightOf = ({ width }: Canvas): number => Math.max(200, Math.round(width * 0.38));

export const axisTitle = (text: string | undefined, width: number): string[] | null =>
  text ? asTitle(lines(text, width, 2)) : null;

/** Vega's parser takes a title such as "if" or "constructor" for a name. A space stops that, and is not drawn. */
export const asTitle = (text: string[]): string[] => text.map((line) => `${line} `);

/** SVG text runs left to right unless it is told otherwise. */
export function lines(text: string, width: number, most: number, fontSize = FONT_SIZE): string[] {
  const wrapped = wrap(text, { width, fontSize, lines: most });
  return runsLeftward(text) ? wrapped.map((line) => `\u202b${line}\u202c`) : wrapped;
}
