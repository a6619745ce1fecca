import { CHART_WIDTH, chartSvg } from '../../charts/draw-chart.ts';
import { drawable, typesetter } from '../../charts/fonts.ts';
import { hanFonts } from '../../charts/scripts.ts';
import type { Layout } from '../layout.ts';
import type { Part } from '../parts.ts';
import { TEMPLATE } from './template.ts';

/** Throws `MissingFont` rather than print boxes. */
export async function toPdf({ locale, ...layout }: Layout): Promise<Uint8Array> {
  // Quotes that are not printed must not cost the reader a PDF for want of a font.
  const printed: typeof layout = JSON.parse(JSON.stringify(layout, (key, value) => (key === 'citations' ? [] : value)));
  const shown = await drawable(printed);
  const drawn = async (part: Part): Promise<Part & { svg?: string }> =>
    part.type === 'chart'
      ? { ...part, svg: await chartSvg(part.chart, { width: CHART_WIDTH, language: locale.baseName }) }
      : part;
  const sections = await Promise.all(
    shown.sections.map(async (section) => ({ ...section, parts: await Promise.all(section.parts.map(drawn)) })),
  );
  const report = {
    ...shown,
    sections,
    language: locale.language,
    fonts: ['Libertinus Serif', 'Noto Naskh Arabic', 'DejaVu Sans', ...hanFonts(locale.baseName)],
  };
  const typst = await typesetter();
  try {
    return typst.pdf({ mainFileContent: TEMPLATE, inputs: { report: JSON.stringify(report) } });
  } finally {
    // Or the compiler keeps the text of every report that it has set.
    typst.evictCache(0);
  }
}
