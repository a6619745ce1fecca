import type { Chart } from '../charts/chart.ts';
import { chartsOf, type ReportChart } from '../charts/charts-of.ts';
import { NO_VALUE } from '../charts/read-column.ts';
import { localeOf, mapStrings, printable, runsLeftward } from '../charts/scripts.ts';
import { widthOf } from '../charts/text-size.ts';
import { claimsOf } from '../claims.ts';
import { type Footnote, footnotesOf } from '../footnotes.ts';
import { type Headings, headingsIn } from '../languages.ts';
import { type Block, type Citation, plainText, type Report, type Span, type Support } from '../report.ts';
import { labelsIn } from './labels.ts';
import { webAddress } from './web-address.ts';

/** What follows a sentence or ends a row. */
export interface Marks {
  /** Each source once, in order. */
  numbers: number[];
  citations: Citation[];
  /** For a claim that is calculated or unchecked. */
  label?: string;
}

export interface Marked extends Marks {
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
  | Grid;

export interface Heading {
  id: string;
  text: string;
  /** From 1 to 3. */
  level: number;
}

/** Text that may be in another language than the report, and so has its own direction. */
export interface Quote {
  text: string;
  url?: string;
  rtl: boolean;
}

export interface Reference extends Omit<Footnote, 'quotes'> {
  quotes: Quote[];
}

/** What PDF, DOCX and HTML show, decided once. Its text is printable and its addresses are http(s). */
export interface Layout {
  title: string;
  question?: string;
  date: string;
  locale: Intl.Locale;
  rtl: boolean;
  words: Headings & { contents: string };
  notes: Quote[];
  /** Empty for a short report. */
  contents: Heading[];
  sections: { heading?: Heading; parts: Part[] }[];
  references: Reference[];
  leftOut: string[];
}

/** About three pages. */
const LONG_REPORT_CHARACTERS = 6000;
const LEFTWARD_SCRIPTS = ['Arab', 'Hebr', 'Syrc', 'Thaa'];

export function layoutOf(original: Report): Layout {
  const report = mapStrings(original, printable);
  const locale = localeOf(report.language);
  const labels = labelsIn(locale.language);
  const words = { ...headingsIn(locale.language), contents: labels.contents };
  const rtl = LEFTWARD_SCRIPTS.includes(locale.maximize().script ?? '');

  const sources = report.sources.map((source) => ({ ...source, url: webAddress(source.url) }));
  const references = footnotesOf(report.sections, sources).map((note) => ({
    ...note,
    // A quotes-only brief has shown its quotes already.
    quotes: (report.kind === 'quotes' ? [] : note.quotes).map(({ text, url }) => ({ ...quoteOf(text, rtl), url })),
  }));
  const marksOf = ({ citations, verdict }: Support): Marks => {
    const known = citations.filter(({ source }) => sources[source - 1]);
    const label = verdict === 'calculated' || verdict === 'unchecked' ? labels[verdict] : undefined;
    return { numbers: [...new Set(known.map(({ source }) => source))].sort((a, b) => a - b), citations: known, label };
  };

  const charts = chartsOf(report);
  let level = 0;
  const sections: Layout['sections'] = report.sections.map(({ heading, depth, blocks }, at) => {
    const parts = partsOf(blocks, marksOf, charts);
    if (!heading) return { parts };
    level = Math.max(1, Math.min(depth - 1, level + 1, 3));
    return { heading: { id: `section_${at + 1}`, text: heading, level }, parts };
  });
  sections.push({ parts: (report.charts ?? []).map((chart) => ({ type: 'chart', chart, numbers: [] })) });

  const headings = sections.flatMap(({ heading }) => (heading && heading.level < 3 ? heading : []));
  const length = claimsOf(report.sections).reduce((sum, { text }) => sum + text.length, 0);
  const isLong = headings.length >= 4 && length > LONG_REPORT_CHARACTERS;
  if (references.length > 0) headings.push({ id: 'sources', text: words.sources, level: 1 });
  if (report.leftOut.length > 0) headings.push({ id: 'left_out', text: words.leftOut, level: 1 });

  return {
    title: report.title,
    question: report.question === report.title ? undefined : report.question,
    date: new Date(report.date).toLocaleDateString(locale.language === 'en' ? 'en-GB' : locale, {
      dateStyle: 'long',
      timeZone: 'UTC',
    }),
    locale,
    rtl,
    words,
    notes: report.notes.map((text) => ({ text, rtl: runsLeftward(text) ?? rtl })),
    contents: isLong ? headings : [],
    sections,
    references,
    leftOut: report.leftOut,
  };
}

/** A quoted table keeps a line for each row, without the rule under its header. */
export function quoteOf(quote: string, rtl: boolean): Quote {
  const lines = quote.split('\n').filter((line) => !/^[|\s:-]*$/.test(line));
  const text = lines.map((line) => line.replace(/^\||\|$/g, '').trim()).join('\n');
  return { text, rtl: runsLeftward(text) ?? rtl };
}

function partsOf(blocks: Block[], marksOf: (support: Support) => Marks, charts: ReportChart[]): Part[] {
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
          parts: partsOf(block.blocks, marksOf, charts),
          rtl: runsLeftward(text.join('')) ?? false,
        };
      }
      case 'list':
        return { ...block, items: block.items.map((item) => partsOf(item, marksOf, charts)) };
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
      default:
        return block;
    }
  });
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
