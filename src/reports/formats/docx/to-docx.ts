import {
  BookmarkEnd,
  BookmarkStart,
  Document,
  Footer,
  InternalHyperlink,
  type IParagraphOptions,
  Packer,
  PageNumber,
  Paragraph,
  type ParagraphChild,
  Tab,
  TextRun,
} from 'docx';
import { drawChart } from '../../charts/draw-chart.ts';
import { MissingFont } from '../../charts/fonts.ts';
import type { Heading, Layout, Reference } from '../layout.ts';
import { type Part, plainParagraph } from '../parts.ts';
import { blocksOf, quoteBar, type Setting } from './blocks.ts';
import { runs, spanRuns } from './runs.ts';
import { ACCENT, INDENT, MARGIN, stylesFor } from './styles.ts';

/** `missing` tells why a chart could not be drawn. The text needs no font until it is opened. */
export async function toDocx(layout: Layout): Promise<{ bytes: Uint8Array; missing?: MissingFont }> {
  const { title, question, date, rtl, words, notes, contents, sections, references, leftOut } = layout;
  const { pictures, missing } = await drawCharts(layout);
  const setting: Setting = { rtl, depth: 0, look: {}, sourcesWord: words.sources, pictures, lists: [] };

  const line = (style: string, text: string, more?: IParagraphOptions): Paragraph =>
    new Paragraph({ style, bidirectional: rtl, children: runs(text, more?.bidirectional ?? rtl), ...more });
  // The library's own Bookmark gives them all the same id.
  let bookmarks = 0;
  const anchored = (name: string, children: ParagraphChild[]): ParagraphChild[] => [
    new BookmarkStart(name, ++bookmarks),
    ...children,
    new BookmarkEnd(bookmarks),
  ];
  const headingOf = ({ id, text, level }: Heading): Paragraph =>
    line(`Heading${level}`, text, { children: anchored(id, runs(text, rtl)) });
  // Links, since a contents field is empty until the reader agrees to update it.
  const contentsEntry = ({ id, text, level }: Heading): Paragraph =>
    line('Contents', text, {
      indent: { left: INDENT * (level - 1) },
      children: [new InternalHyperlink({ anchor: id, children: runs(text, rtl, { style: 'Mark' }) })],
    });
  const entryOf = ({ number, source, details, quotes }: Reference): Paragraph[] => [
    line('Source', '', {
      indent: { left: INDENT, hanging: INDENT },
      keepNext: quotes.length > 0,
      children: [
        ...anchored(`source_${number}`, runs(`${number}.`, rtl)),
        new TextRun({ children: [new Tab()] }),
        ...spanRuns({ text: source.title, bold: true, url: source.url }, rtl),
        ...runs(` · ${details.join(' · ')}`, rtl, { style: 'Detail' }),
      ],
    }),
    ...quotes.map((quote) =>
      line('SourceQuote', '', {
        ...quoteBar(quote.rtl),
        bidirectional: quote.rtl,
        indent: { left: INDENT + 180 },
        children: [
          ...runs(quote.rtl ? `«${quote.text}»` : `“${quote.text}”`, quote.rtl),
          ...(quote.url ? [...runs('\u00a0', quote.rtl), ...spanRuns({ text: '↗', url: quote.url }, quote.rtl)] : []),
        ],
      }),
    ),
  ];

  const children = [
    line('Title', title),
    ...(question ? [line('Subtitle', question)] : []),
    line('Date', date, { border: { bottom: { style: 'single', size: 10, color: ACCENT, space: 8 } } }),
    ...notes.map((note) => line('Note', note.text, { bidirectional: note.rtl })),
    ...(contents.length > 0 ? [line('ContentsHeading', words.contents), ...contents.map(contentsEntry)] : []),
    ...sections.flatMap(({ heading, parts }) => [
      ...(heading ? [headingOf(heading)] : []),
      ...parts.flatMap((part) => blocksOf(part, setting)),
    ]),
    ...(references.length > 0 ? [headingOf({ id: 'sources', text: words.sources, level: 1 })] : []),
    ...references.flatMap(entryOf),
    ...(leftOut.length > 0 ? [headingOf({ id: 'left_out', text: words.leftOut, level: 1 })] : []),
    ...blocksOf(bulleted(leftOut), setting),
  ];
  const pages = new TextRun({ children: [PageNumber.CURRENT, ' / ', PageNumber.TOTAL_PAGES] });
  const document = new Document({
    title,
    creator: 'Footnote',
    lastModifiedBy: 'Footnote',
    styles: stylesFor(layout.locale.baseName),
    numbering: { config: setting.lists },
    sections: [
      {
        properties: { page: { margin: { top: MARGIN, bottom: MARGIN, left: MARGIN, right: MARGIN } } },
        footers: {
          default: new Footer({
            children: [new Paragraph({ style: 'Caption', alignment: 'right', children: [pages] })],
          }),
        },
        children,
      },
    ],
  });
  return { bytes: await Packer.toBuffer(document), missing };
}

function bulleted(texts: string[]): Part {
  return { type: 'list', items: texts.map((text) => [plainParagraph(text)]) };
}

async function drawCharts({
  sections,
  locale,
}: Layout): Promise<Pick<Setting, 'pictures'> & { missing?: MissingFont }> {
  const charts = sections.flatMap(({ parts }) => parts.flatMap((part) => (part.type === 'chart' ? part.chart : [])));
  const pictures: Setting['pictures'] = new Map();
  let missing: MissingFont | undefined;
  for (const chart of charts) {
    try {
      pictures.set(chart, await drawChart(chart, locale.baseName));
    } catch (error) {
      if (!(error instanceof MissingFont)) throw error;
      missing = error;
    }
  }
  return { pictures, missing };
}
