import { type Footnote, footnotesOf } from './footnotes.ts';
import { headingsIn } from './languages.ts';
import { escapeHeading, escapeLine, link, sectionsToMarkdown } from './markdown-text.ts';
import type { Report } from './report.ts';

export function toMarkdown(report: Report): string {
  const headings = headingsIn(report.language);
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
    sectionsToMarkdown(report.sections),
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
    ...quotes.map(({ text, url }) => `- “${escapeLine(quoteOnOneLine(text))}”${url ? ` ${link('↗', url)}` : ''}`),
  ];
  return lines.join(`\n${' '.repeat(bullet.length)}`);
}

/** A quoted table row reads as `Country | Sales / France | 546,000`. */
function quoteOnOneLine(quote: string): string {
  return quote
    .split('\n')
    .filter((line) => !/^[|\s:-]*$/.test(line))
    .map((line) => line.replace(/^\||\|$/g, '').trim())
    .join(' / ');
}
