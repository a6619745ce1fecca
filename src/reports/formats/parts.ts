import type { Chart } from '../charts/chart.ts';
import type { ReportChart } from '../charts/charts-of.ts';
import { NO_VALUE } from '../charts/read-column.ts';
import { runsLeftward } from '../charts/scripts.ts';
import { widthOf } from '../charts/text-size.ts';
import { claimsOf } from '../claims.ts';
import { imageLabel, type Picture } from '../picture.ts';
import { type Block, type Citation, plainText, type Report, type Span, type Support } from '../report.ts';
import { webAddress } from './web-address.ts';

/** What follows a sentence or ends a row. */
export interface Marks {
  /** Each source once, in order. */
  numbers: number[];
  citations: Citation[];
  /** For a claim that is calculated or unchecked. */
  label?: string;
}

interface Marked extends Marks {
  spans: Span[];
  /** The space between this sentence and the next, which goes after the marks. */
  gap: string;
}

export interface Grid {
  type: 'table';
  /** `width` is that of the longest text, in ems. `share` is the column's part of the table's width. */
  columns: { name: string; numeric: boolean; width: number; share: number }[];
  rows: (Marks & { cells: Span[][] })[];
  /** Marks get a column of their own, so that figures stay aligned. */
  marked: boolean;
}

export type Part =
  | { type: 'paragraph'; sentences: Marked[] }
  | { type: 'quote'; parts: Part[]; rtl: boolean }
  | { type: 'list'; start?: number; items: Part[][] }
  | { type: 'code'; text: string }
  | { type: 'chart'; chart: Chart; numbers: number[] }
  | { type: 'rule' }
  | ({ type: 'picture'; alt: string } & Picture)
  | Grid;

interface Surroundings {
  marksOf(support: Support): Marks;
  charts: ReportChart[];
  pictures: Report['pictures'];
}

export function partsOf(blocks: Block[], around: Surroundings): Part[] {
  const { marksOf, charts, pictures } = around;
  return blocks.flatMap((block): Part | Part[] => {
    switch (block.type) {
      case 'paragraph':
        return {
          ...block,
          sentences: block.sentences.map((one) => ({ ...splitGap(linked(one.spans)), ...marksOf(one) })),
        };
      case 'quote': {
        const text = claimsOf([{ depth: 2, blocks: block.blocks }]).map((claim) => claim.text);
        return {
          type: 'quote',
          parts: partsOf(block.blocks, around),
          rtl: runsLeftward(text.join('')) ?? false,
        };
      }
      case 'list':
        return { ...block, items: block.items.map((item) => partsOf(item, around)) };
      case 'table': {
        const rows = block.rows.map((row) => ({
          cells: block.header.map((_, at) => linked(row.cells[at] ?? [])),
          ...marksOf(row),
        }));
        const drawn = charts.filter(({ table }) => table === block);
        return [
          gridOf(block.header, rows),
          ...drawn.map(({ chart, sources }): Part => ({ type: 'chart', chart, numbers: sources })),
        ];
      }
      case 'image': {
        const picture = pictures?.[block.name];
        if (picture) return { type: 'picture', alt: block.alt, ...picture };
        return plainParagraph(imageLabel(block));
      }
      default:
        return block;
    }
  });
}

export function plainParagraph(text: string): Part {
  return { type: 'paragraph', sentences: [{ spans: [{ text }], gap: '', numbers: [], citations: [] }] };
}

function gridOf(header: string[], rows: Grid['rows']): Grid {
  const columns = header.map((name, at) => {
    const texts = rows.map(({ cells }) => plainText(cells[at] ?? []));
    const stated = texts.filter((text) => !NO_VALUE.test(text));
    const numeric =
      at > 0 && stated.length > 0 && stated.every((text) => /^\P{L}{0,3}\d[\P{L}]*(?:\p{L}\S{0,9})?$/u.test(text));
    const widest = (all: string[]): number => all.reduce((most, text) => Math.max(most, widthOf(text, 1)), 0);
    const width = widest([name, ...texts]);
    const word = Math.min(widest([name, ...texts].flatMap((text) => text.split(' '))), 9);
    // Long texts wrap, so their room grows more slowly than they do. Words stay whole.
    return { name, numeric, width, share: Math.max(word, Math.min(width, 2.2 * Math.sqrt(width), 24)) + 1.5 };
  });
  return { type: 'table', columns, rows, marked: rows.some(({ numbers, label }) => numbers.length > 0 || label) };
}

function linked(spans: Span[]): Span[] {
  return spans.map((span) => ({ ...span, text: span.text.replaceAll('\t', ' '), url: webAddress(span.url) }));
}

function splitGap(spans: Span[]): { spans: Span[]; gap: string } {
  const end = spans.findLastIndex(({ text }) => text.trim());
  const kept = spans.slice(0, end + 1).map((span, at) => (at === end ? { ...span, text: span.text.trimEnd() } : span));
  return { spans: kept, gap: plainText(spans).slice(plainText(kept).length) };
}
