import type { Chart } from '../chart.ts';
import { localeOf } from '../scripts.ts';
import { type Canvas, COLOURS, figuresIn, legendOf, lines, type Plot } from './pieces.ts';

const MAX_SLICES = COLOURS.length;

export function pie({ labels, series }: Chart, canvas: Canvas): Plot {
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
