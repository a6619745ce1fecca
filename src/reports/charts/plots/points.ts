import { type Chart, isDate, isNumber, isYear } from '../chart.ts';
import { widthOf } from '../text-size.ts';
import {
  axisTitle,
  type Canvas,
  type Encoding,
  FONT_SIZE,
  heightOf,
  legendOf,
  lines,
  type Plot,
  rowsOf,
  seriesNames,
  valueAxis,
} from './pieces.ts';

export function points(chart: Chart, canvas: Canvas): Plot {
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
        mark: {
          type: 'circle',
          size: labels.length <= 40 ? 55 : isLine ? 5 : labels.length > 500 ? 12 : 34,
          opacity: isLine ? 1 : 0.7,
        },
        encoding: { color },
      },
      ...(showsValues ? [{ mark: { type: 'text', dy: -14 }, encoding: { text: { field: 'text' } } } as const] : []),
    ],
  };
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
