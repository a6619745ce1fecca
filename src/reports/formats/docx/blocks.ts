import { randomUUID } from 'node:crypto';
import { type IImageOptions, type ILevelsOptions, ImageRun, type IParagraphOptions, Paragraph, type Table } from 'docx';
import { type Chart, describe } from '../../charts/chart.ts';
import type { Part } from '../parts.ts';
import { markRuns, runs, sourceLinks, spanRuns } from './runs.ts';
import { INDENT, listLevel, RULE, TEXT_WIDTH } from './styles.ts';
import { tableOf } from './table.ts';

export interface Setting {
  rtl: boolean;
  /** How many lists and quotes lie around. */
  depth: number;
  look: IParagraphOptions;
  sourcesWord: string;
  pictures: Map<Chart, Uint8Array>;
  /** Gains a numbering for each list. */
  lists: { reference: string; levels: ILevelsOptions[] }[];
}

/** In pixels, of which an inch has 96. */
const PICTURE = { width: TEXT_WIDTH / 15, height: 820 };

export function quoteBar(rtl: boolean): IParagraphOptions {
  return { border: { [rtl ? 'right' : 'left']: { style: 'single', size: 12, color: RULE, space: 8 } } };
}

export function blocksOf(part: Part, setting: Setting): (Paragraph | Table)[] {
  const { rtl, look, lists } = setting;
  const depth = setting.depth + 1;
  const indent = { left: INDENT * depth };
  switch (part.type) {
    case 'paragraph': {
      const children = part.sentences.flatMap((one) => [
        ...one.spans.flatMap((span) => spanRuns(span, rtl)),
        ...markRuns(one, rtl, true),
        ...runs(one.gap, rtl),
      ]);
      return [new Paragraph({ ...look, bidirectional: rtl, children })];
    }
    case 'quote': {
      const inside = { ...setting, rtl: part.rtl, depth, look: { style: 'Quote', indent, ...quoteBar(part.rtl) } };
      return part.parts.flatMap((inner) => blocksOf(inner, inside));
    }
    case 'list': {
      // The library replaces a list's name wherever it stands in braces, in the text too.
      const reference = randomUUID();
      lists.push({ reference, levels: [listLevel(depth, part.start)] });
      const lookAt = (at: number): IParagraphOptions =>
        at === 0 ? { numbering: { reference, level: 0 } } : { style: 'ListParagraph', indent };
      return part.items.flatMap((item) =>
        item.flatMap((inner, at) => blocksOf(inner, { ...setting, depth, look: lookAt(at) })),
      );
    }
    case 'code':
      return [
        new Paragraph({
          style: 'Code',
          indent: look.indent,
          children: runs(part.text.replaceAll('\t', '    '), false),
        }),
      ];
    case 'table':
      // A table has no space after it, and Word joins two that touch.
      return [tableOf(part, rtl), new Paragraph({ spacing: { after: 0, line: 180, lineRule: 'auto' } })];
    case 'rule':
      return [new Paragraph({ border: { bottom: { style: 'single', size: 6, color: RULE } } })];
    case 'picture': {
      const picture = pictureOf(Buffer.from(part.base64, 'base64'), { name: 'Image', description: part.alt });
      return [new Paragraph({ ...look, spacing: { line: 240, lineRule: 'auto' }, children: [picture] })];
    }
    case 'chart':
      return figureOf(part.chart, part.numbers, setting);
  }
}

function pictureOf(data: Uint8Array, altText: IImageOptions['altText']): ImageRun {
  const header = new DataView(data.buffer, data.byteOffset);
  const [width, height] = [header.getUint32(16), header.getUint32(20)];
  const scale = Math.min(1, PICTURE.width / width, PICTURE.height / height);
  return new ImageRun({ type: 'png', data, transformation: { width: width * scale, height: height * scale }, altText });
}

function figureOf(chart: Chart, numbers: number[], { pictures, sourcesWord, rtl }: Setting): Paragraph[] {
  const data = pictures.get(chart);
  if (!data) return [];
  const picture = pictureOf(data, { name: 'Chart', title: chart.title, description: describe(chart) });
  const caption = [...runs(`${sourcesWord}: `, rtl), ...sourceLinks(numbers, rtl, false)];
  return [
    new Paragraph({
      keepNext: numbers.length > 0,
      spacing: { after: 0, line: 240, lineRule: 'auto' },
      children: [picture],
    }),
    ...(numbers.length > 0 ? [new Paragraph({ style: 'Caption', bidirectional: rtl, children: caption })] : []),
  ];
}
