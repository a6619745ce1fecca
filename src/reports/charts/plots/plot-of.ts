import type { TopLevelSpec } from 'vega-lite';
import { type Chart, wordsOf } from '../chart.ts';
import { hanFonts, runsLeftward, separatorsIn } from '../scripts.ts';
import { bars } from './bars.ts';
import { pie } from './pie.ts';
import { asTitle, type Canvas, COLOURS, FONT_SIZE, INK, lines } from './pieces.ts';
import { points } from './points.ts';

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
      text: asTitle(lines(chart.title, canvas.width - 60, 3, 18)),
      fontSize: 16,
      anchor: runsLeftward(chart.title) ? 'end' : 'start',
      offset: 14,
      color: INK,
    },
    config: {
      aria: false,
      font: fontsFor(wordsOf(chart), canvas.language),
      locale: { number: { ...separatorsIn(canvas.language), grouping: [3], currency: ['', ''] } },
      view: { stroke: null },
      range: { category: COLOURS },
      axis: { ...text, titleFontWeight: 'normal', titleColor: '#52606d', titlePadding: 10, gridColor: '#e4e7eb' },
      legend: { ...text, title: null, orient: 'bottom', symbolOpacity: 1, rowPadding: 5, columnPadding: 16 },
      text: { fontSize: FONT_SIZE - 1, color: INK },
    },
  };
}

/** The PNG's renderer takes the first font that it has, and for what that one lacks, any font at all. */
function fontsFor(words: string, language: string): string {
  const han = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(words) ? hanFonts(language) : [];
  return [...han, 'DejaVu Sans', 'Verdana', 'sans-serif'].join(', ');
}
