import { type Chart, isDate, isYear } from '../chart.ts';
import { widthOf } from '../text-size.ts';
import {
  axisTitle,
  type Canvas,
  FONT_SIZE,
  heightOf,
  legendOf,
  lines,
  type Plot,
  rowsOf,
  seriesNames,
  valueAxis,
} from './pieces.ts';

export function bars(chart: Chart, canvas: Canvas): Plot {
  const { labels, series } = chart;
  // A gap keeps its place, and shows a dash where the figure would be.
  const rows = rowsOf(chart, canvas).map((row) => ({ ...row, value: row.value ?? 0 }));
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
  const values = [0, ...rows.map(({ value }) => value)];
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
