import { CHART_WIDTH, chartSvg } from '../../charts/draw-chart.ts';
import { drawable, typesetter } from '../../charts/fonts.ts';
import type { Layout, Part } from '../layout.ts';
import { TEMPLATE } from './template.ts';

/** Han characters differ in shape from one country to the next, so each has fonts of its own. */
const HAN_FONTS: Record<string, string[]> = {
  Jpan: ['Noto Serif CJK JP', 'Noto Sans CJK JP', 'Hiragino Mincho ProN', 'Yu Mincho'],
  Kore: ['Noto Serif CJK KR', 'Noto Sans CJK KR', 'Apple SD Gothic Neo', 'Malgun Gothic'],
  Hant: ['Noto Serif CJK TC', 'Noto Sans CJK TC', 'Songti TC', 'Microsoft JhengHei'],
};
const SIMPLIFIED_FONTS = ['Noto Serif CJK SC', 'Noto Sans CJK SC', 'Songti SC', 'Microsoft YaHei'];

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
  const { language = 'en', script = '' } = locale.maximize();
  const report = {
    ...shown,
    sections,
    language: /^[a-z]{2,3}$/.test(language) ? language : 'en',
    fonts: ['Libertinus Serif', 'Noto Naskh Arabic', 'DejaVu Sans', ...(HAN_FONTS[script] ?? SIMPLIFIED_FONTS)],
  };
  const typst = await typesetter();
  try {
    return typst.pdf({ mainFileContent: TEMPLATE, inputs: { report: JSON.stringify(report) } });
  } finally {
    // Or the compiler keeps the text of every report that it has set.
    typst.evictCache(0);
  }
}
