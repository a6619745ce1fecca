import { chartsOf } from '../charts/charts-of.ts';
import { localeOf, mapStrings, printable, runsLeftward } from '../charts/scripts.ts';
import { claimsOf } from '../claims.ts';
import { type Footnote, footnotesOf } from '../footnotes.ts';
import { type Labels, labelsIn } from '../languages.ts';
import type { Report, Support } from '../report.ts';
import { type Marks, type Part, partsOf } from './parts.ts';
import { listedQuotes, type Quote } from './quotes.ts';
import { webAddress } from './web-address.ts';

export interface Heading {
  id: string;
  text: string;
  /** From 1 to 3. */
  level: number;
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
  words: Labels;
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
  const report = mapStrings({ ...original, pictures: undefined }, printable);
  const locale = localeOf(report.language);
  const words = labelsIn(locale.language);
  const rtl = LEFTWARD_SCRIPTS.includes(locale.maximize().script ?? '');

  const sources = report.sources.map((source) => ({ ...source, url: webAddress(source.url) }));
  const references = footnotesOf(report.sections, sources).map((note) => ({
    ...note,
    // A quotes-only brief has shown its quotes already.
    quotes: report.kind === 'quotes' ? [] : listedQuotes(note.quotes, rtl),
  }));
  const marksOf = ({ citations, verdict }: Support): Marks => {
    const known = citations.filter(({ source }) => sources[source - 1]);
    const label = verdict === 'calculated' || verdict === 'unchecked' ? words[verdict] : undefined;
    return { numbers: [...new Set(known.map(({ source }) => source))].sort((a, b) => a - b), citations: known, label };
  };

  const charts = chartsOf(report);
  let level = 0;
  const sections: Layout['sections'] = report.sections.map(({ heading, depth, blocks }, at) => {
    const parts = partsOf(blocks, { marksOf, charts, pictures: original.pictures });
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
