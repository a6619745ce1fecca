import { CHART_WIDTH, chartSvg } from '../../charts/draw-chart.ts';
import { drawable } from '../../charts/fonts.ts';
import { hanFonts } from '../../charts/scripts.ts';
import { typeset } from '../../charts/typeset.ts';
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
  const outcome = await typeset(TEMPLATE, report);
  if ('refusal' in outcome) throw new Error(outcome.refusal);
  return outcome.pdf;
}
