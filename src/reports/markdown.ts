import type { Chart } from './charts/chart.ts';
import { type Footnote, footnotesOf, quotedLines } from './footnotes.ts';
import { labelsIn } from './languages.ts';
import { escapeHeading, escapeLine, link, sectionsToMarkdown } from './markdown-text.ts';
import type { Report, Section } from './report.ts';

export function toMarkdown(report: Report): string {
  const headings = labelsIn(report.language);
  const footnotes = footnotesOf(report.sections, report.sources);
  // A quotes-only brief has shown its quotes already.
  const entries = footnotes.map((note) =>
    footnoteToMarkdown(report.kind === 'quotes' ? { ...note, quotes: [] } : note),
  );
  const listed = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [`## ${heading}`, lines.join('\n')] : [];

  const parts = [
    `# ${escapeHeading(report.title)}`,
    [report.title !== report.question && `*${escapeLine(report.question)}*`, report.date].filter(Boolean).join(' · '),
    ...report.notes.map((note) => `> ${escapeLine(note)}`),
    sectionsToMarkdown([...report.sections, ...(report.charts ?? []).map(chartAsTable)], report.language),
    ...listed(headings.sources, entries),
    ...listed(
      headings.leftOut,
      report.leftOut.map((claim) => `- ${escapeLine(claim)}`),
    ),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function footnoteToMarkdown({ number, source, details, quotes }: Footnote): string {
  const title = escapeLine(source.title);
  const bullet = `${number}. `;
  const lines = [
    bullet + [source.url ? link(title, source.url) : title, ...details].join(' · '),
    ...quotes.map(
      ({ text, url }) => `- “${escapeLine(quotedLines(text).join(' / '))}”${url ? ` ${link('↗', url)}` : ''}`,
    ),
  ];
  return lines.join(`\n${' '.repeat(bullet.length)}`);
}

/** Markdown holds no picture, so a chart comes as its figures. */
function chartAsTable({ title, xLabel = '', yLabel = '', labels, series }: Chart): Section {
  const header = [xLabel, ...series.map(({ name }) => name ?? yLabel)];
  const rows = labels.map((label, at) => ({
    cells: [label, ...series.map(({ values }) => values[at] ?? '–')].map((value) => [{ text: String(value) }]),
    citations: [],
  }));
  return { heading: title, depth: 2, blocks: [{ type: 'table', header, rows }] };
}
