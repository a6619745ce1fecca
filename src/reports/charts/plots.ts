import type { TopLevelSpec } from 'vega-lite';
import { type Chart, isDate, isNumber, isYear } from './chart.ts';
import { localeOf, runsLeftward, separatorsIn } from './scripts.ts';
import { widthOf, wrap } from './text-size.ts';

export interface Canvas {
  width: number;
  language: string;
}

type Plot = Extract<TopLevelSpec, { layer: unknown }>;
type Encoding = NonNullable<Plot['encoding']>;

const FONT_SIZE = 13;
const INK = '#1f2933';
/** Distinct for colour-blind readers too. */
const COLOURS = ['#2563a8', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#6b5ca5', '#8a949e'];
const MAX_SLICES = COLOURS.length;

/** Labels and names are looked up by number, so none becomes part of an expression, and equal ones stay apart. */
export function plotOf(chart: Chart, canvas: Canvas): TopLevelSpec {
  const plot = { bar: bars, line: points, scatter: points, pie }[chart.type](chart, canvas);
  const text = { labelFontSize: FONT_SIZE, labelColor: INK, labelLimit: 0, titleFontSize: FONT_SIZE };
  return {
    ...plot,
    width: canvas.width,
    autosize: { type: 'fit-x', contains: 'padding' },
    padding: 14,
    background: 'white',
    title: {
      text: lines(chart.title, canvas.width - 60, 3, 18),
      fontSize: 16,
      anchor: 'start',
      offset: 14,
      color: INK,
    },
    config: {
      aria: false,
      font: 'DejaVu Sans, Verdana, sans-serif',
      locale: { number: { ...separatorsIn(canvas.language), grouping: [3], currency: ['', ''] } },
      view: { stroke: null },
      range: { category: COLOURS },
      axis: { ...text, titleFontWeight: 'normal', titleColor: '#52606d', titlePadding: 10, gridColor: '#e4e7eb' },
      legend: { ...text, title: null, orient: 'bottom', symbolOpacity: 1, rowPadding: 5, columnPadding: 16 },
      text: { fontSize: FONT_SIZE - 1, color: INK },
    },
  };
}

function bars(chart: Chart, canvas: Canvas): Plot {
  const { labels, series } = chart;
  const rows = rowsOf(chart, canvas);
  const slot = (canvas.width - 110) / labels.length;
  const isTime = labels.every(isYear) || labels.every(isDate);
  const fitsSlot = (label: string | number): boolean =>
    widthOf(String(label), FONT_SIZE) < slot * 1.5 &&
    String(label)
      .split(' ')
      .every((word) => widthOf(word, FONT_SIZE) < slot - 8);
  const upright = isTime || labels.every(fitsSlot);
  const [along, across] = upright ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const names = labels.map((label) =>
    upright
      ? lines(String(label), isTime ? canvas.width : slot - 8, 3)
      : lines(String(label), canvas.width * 0.36, labels.length > 20 ? 1 : 2),
  );
  const band = Math.max(
    series.length * 17 + 5,
    ...names.map((name) => name.length * 16 + (labels.length > 20 ? 4 : 12)),
  );
  const height = upright ? heightOf(canvas) : band * labels.length;
  const widest = Math.max(...rows.map(({ text }) => widthOf(text, FONT_SIZE - 1)));
  const showsValues = !upright || widest < (slot * 0.85) / series.length;

  // The scale is stretched to leave room for the figure at the end of the longest bar.
  const values = [0, ...rows.map(({ value }) => value ?? 0)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const room = (high - low || 1) * (upright ? 0.1 : ((widest + 8) / canvas.width) * (low < 0 && high > 0 ? 4 : 2.4));
  const domain = [low < 0 ? low - room : 0, high > 0 || low === 0 ? high + room : 0];
  const figures = (test: string, side: 1 | -1): Plot['layer'][number] => ({
    transform: [{ filter: test }],
    mark: upright
      ? { type: 'text', baseline: side > 0 ? 'bottom' : 'top', dy: -4 * side }
      : { type: 'text', align: side > 0 ? 'left' : 'right', dx: 4 * side },
    encoding: { text: { field: 'text' } },
  });
  const { color, param } = legendOf(seriesNames(chart), canvas);

  return {
    height,
    data: { values: rows },
    params: [{ name: 'labels', value: names }, param],
    encoding: {
      [along]: {
        field: 'at',
        type: 'ordinal',
        scale: {
          domain: labels.map((_, at) => at),
          paddingInner: 0.25,
          paddingOuter: labels.length < 3 && upright ? 1 : 0.15,
        },
        axis: {
          title: upright ? axisTitle(chart.xLabel, canvas.width - 120) : null,
          labelExpr: 'labels[datum.value]',
          labelAngle: 0,
          labelPadding: 8,
          labelOverlap: isTime,
          labelSeparation: 8,
          labelOffset: upright ? 0 : { expr: '(1 - length(labels[datum.value])) * 7.5' },
          ticks: false,
          domain: false,
        },
      },
      [across]: {
        ...valueAxis(chart, upright ? height : canvas.width * 0.55, upright ? 5 : canvas.width / 200),
        scale: { domain, nice: false },
      },
      ...(series.length > 1 && { [`${along}Offset`]: { field: 'series' } }),
    },
    layer: [
      { mark: 'bar', encoding: { color } },
      ...(showsValues ? [figures('datum.value >= 0', 1), figures('datum.value < 0', -1)] : []),
    ],
  };
}

function points(chart: Chart, canvas: Canvas): Plot {
  const { type, labels, series } = chart;
  const rows = rowsOf(chart, canvas);
  const isLine = type === 'line';
  const slot = Math.max((canvas.width - 110) / labels.length - 8, 84);
  const { color, param } = legendOf(seriesNames(chart), canvas);
  const widest = Math.max(...rows.map(({ text }) => widthOf(text, FONT_SIZE - 1)));
  const showsValues = isLine && series.length === 1 && widest * 1.3 * labels.length < canvas.width - 110;
  const height = heightOf(canvas);
  return {
    height,
    data: { values: rows },
    params: [{ name: 'labels', value: labels.map((label) => lines(String(label), slot, 3)) }, param],
    encoding: {
      x: positionAxis(chart, canvas),
      y: { ...valueAxis(chart, height, 5), scale: { zero: isLine, ...(!isLine && { padding: 12 }) } },
    },
    layer: [
      ...(isLine
        ? [{ mark: { type: 'line', strokeWidth: labels.length > 200 ? 1.2 : 2.5 }, encoding: { color } } as const]
        : []),
      {
        // A value between two gaps has no line, so even a long series keeps small dots.
        mark: { type: 'circle', size: labels.length <= 40 ? 55 : isLine ? 5 : 18, opacity: isLine ? 1 : 0.7 },
        encoding: { color },
      },
      ...(showsValues ? [{ mark: { type: 'text', dy: -14 }, encoding: { text: { field: 'text' } } } as const] : []),
    ],
  };
}

function pie({ labels, series }: Chart, canvas: Canvas): Plot {
  const parts = labels
    .map((label, at) => ({ name: String(label), value: series[0]?.values[at] ?? 0 }))
    .filter(({ value }) => value > 0)
    .sort((a, b) => b.value - a.value);
  const sum = (some: typeof parts): number => some.reduce((total, { value }) => total + value, 0);
  const rest = parts.length > MAX_SLICES ? parts.splice(MAX_SLICES - 1) : [];
  if (rest.length > 0) parts.push({ name: `${rest.length} others`, value: sum(rest) });
  const percent = new Intl.NumberFormat(localeOf(canvas.language), { style: 'percent', maximumFractionDigits: 1 });
  const rows = parts.map(({ value }, at) => {
    const share = value / sum(parts);
    return { series: at, share, text: share < 0.04 ? '' : percent.format(share) };
  });
  const figure = figuresIn(canvas);
  const names = parts.map(({ name, value }) => `${lines(name, canvas.width - 200, 1)[0]} (${figure(value)})`);
  const { color, param } = legendOf(names, canvas);
  const radius = Math.min(120, canvas.width / 2 - 75);
  return {
    height: radius * 2 + 50,
    data: { values: rows },
    params: [param],
    encoding: { theta: { field: 'share', type: 'quantitative', stack: true }, order: { field: 'series' } },
    layer: [
      { mark: { type: 'arc', outerRadius: radius, stroke: 'white', strokeWidth: 1.5 }, encoding: { color } },
      { mark: { type: 'text', radius: radius + 26 }, encoding: { text: { field: 'text' } } },
    ],
  };
}

function rowsOf({ labels, series }: Chart, canvas: Canvas): Row[] {
  const figure = figuresIn(canvas);
  return series.flatMap(({ values }, index) =>
    values.map((value, at) => {
      const label = labels[at] ?? '';
      const x = isDate(label) ? Date.parse(String(label)) : Number(label);
      return { at, x, series: index, value, text: value === null ? '' : figure(value) };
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

function figuresIn({ language }: Canvas): (value: number) => string {
  const usual = new Intl.NumberFormat(localeOf(language), { maximumFractionDigits: 3 });
  const small = new Intl.NumberFormat(localeOf(language), { maximumSignificantDigits: 3 });
  return (value) => (Math.abs(value) < 1 ? small : usual).format(value).replace('-', '−');
}

/** Numbers, years and dates stand at their true distances; anything else in the order given. */
function positionAxis({ type, labels, xLabel }: Chart, { width }: Canvas): Encoding['x'] {
  const axis = {
    title: axisTitle(xLabel, width - 120),
    labelAngle: 0,
    labelOverlap: true,
    labelSeparation: 10,
    labelFlush: false,
    grid: false,
  };
  const scale = { zero: false, nice: false, padding: 30 };
  const few = labels.length <= 12 && type === 'line';
  const tickCount = Math.round(width / 110);
  if (labels.every(isDate)) {
    const times = labels.map((label) => Date.parse(String(label)));
    const days = (Math.max(...times) - Math.min(...times)) / 86_400_000;
    const format = labels.every((label) => String(label).length === 7) || (days > 240 && !few) ? '%Y-%m' : '%Y-%m-%d';
    const ticks = few || days < 8 ? { values: [...new Set(times)].sort((a, b) => a - b) } : { tickCount };
    return { field: 'x', type: 'temporal', scale: { type: 'utc', padding: 30 }, axis: { ...axis, format, ...ticks } };
  }
  if (labels.every(isNumber)) {
    const ticks = few ? { values: labels.map(Number).sort((a, b) => a - b) } : { tickCount };
    const years = labels.every(isYear) && { format: 'd', tickMinStep: 1 };
    return { field: 'x', type: 'quantitative', scale, axis: { ...axis, format: ',.12~r', ...ticks, ...years } };
  }
  const every = Math.ceil(labels.length / 24);
  const values = labels.map((_, at) => at).filter((at) => at % every === 0);
  return { field: 'at', type: 'ordinal', axis: { ...axis, values, labelExpr: 'labels[datum.value]' } };
}

function valueAxis({ yLabel, series }: Chart, length: number, tickCount: number): Encoding['y'] {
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

function legendOf(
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
function seriesNames({ series }: Chart): string[] {
  return series.length === 1 ? [''] : series.map(({ name }, at) => name ?? `#${at + 1}`);
}

const heightOf = ({ width }: Canvas): number => Math.max(200, Math.round(width * 0.38));

const axisTitle = (text: string | undefined, width: number): string[] | null => (text ? lines(text, width, 2) : null);

/** SVG text runs left to right unless it is told otherwise. */
function lines(text: string, width: number, most: number, fontSize = FONT_SIZE): string[] {
  const wrapped = wrap(text, { width, fontSize, lines: most });
  return runsLeftward(text) ? wrapped.map((line) => `\u202b${line}\u202c`) : wrapped;
}
