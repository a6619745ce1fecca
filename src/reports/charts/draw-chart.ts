import { join } from 'node:path';
import { type Chart, checked, wordsOf } from './chart.ts';
import { drawable, UNCOMMON } from './fonts.ts';
import type { Canvas } from './plots/pieces.ts';
import { plotOf } from './plots/plot-of.ts';
import { mapStrings, printable } from './scripts.ts';
import { widthOf } from './text-size.ts';
import { FONT_FOLDER } from './typeset.ts';

export const CHART_WIDTH = 720;

/** A PNG, at twice the chart's size so that it stays sharp. `language` decides how numbers are written. */
export async function drawChart(chart: Chart, language = 'en'): Promise<Uint8Array> {
  const shown = await drawable(mapStrings(checked(chart), printable));
  const [svg, { renderAsync }] = await Promise.all([
    chartSvg(shown, { width: CHART_WIDTH, language }),
    import('@resvg/resvg-js'),
  ]);
  const font = {
    fontFiles: ['DejaVuSans.ttf', 'DejaVuSans-Bold.ttf'].map((name) => join(FONT_FOLDER, name)),
    loadSystemFonts: wordsOf(shown).search(UNCOMMON) >= 0,
    defaultFontFamily: 'DejaVu Sans',
  };
  return (await renderAsync(svg, { font, fitTo: { mode: 'zoom', value: 2 }, logLevel: 'off' })).asPng();
}

export async function chartSvg(chart: Chart, canvas: Canvas): Promise<string> {
  const [vega, { compile }] = await Promise.all([import('vega'), import('./vega-lite.ts')]);
  // Without a canvas to measure on, Vega takes all letters to be equally wide.
  Object.assign(Reflect.get(vega, 'textMetrics'), {
    width: (item: { fontSize: number; fontWeight?: string }, text: unknown) =>
      widthOf(String(text ?? ''), item.fontSize) * (item.fontWeight === 'bold' ? 1.12 : 1),
  });
  const refuse = (): Promise<never> => Promise.reject(new Error('A chart loads nothing.'));
  const loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };
  const { spec } = compile(plotOf(checked(chart), canvas), { logger: vega.logger(vega.None) });
  // Left to itself, Vega logs a failure and hands back what it had drawn so far.
  const logger = {
    ...vega.logger(vega.None),
    error(cause: unknown): never {
      throw cause;
    },
  };
  const view = new vega.View(vega.parse(spec), { renderer: 'none', loader, logger });
  try {
    return await view.toSVG();
  } finally {
    view.finalize();
  }
}
