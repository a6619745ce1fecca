import { heartOf } from '../../src/chat/answer.ts';
import { clip } from '../../src/core/words.ts';
import { footnotesOf } from '../../src/reports/footnotes.ts';
import { sectionsToMarkdown } from '../../src/reports/markdown-text.ts';
import type { Report } from '../../src/reports/report.ts';
import { printable } from './printable.ts';

const QUOTE_LENGTH = 240;

/** An answer with its sources and their quotes. Addresses stand bare, so that a terminal can open them. */
export function answerForTerminal(report: Report): string {
  const sections = heartOf(report);
  const footnotes = footnotesOf(sections, report.sources).flatMap(({ number, source, quotes }) => [
    `[${number}] ${[clip(source.title, 100), source.url].filter(Boolean).join(' · ')}`,
    ...(report.kind === 'quotes' ? [] : quotes.map(({ text }) => `    “${clip(text, QUOTE_LENGTH)}”`)),
  ]);
  const notes = [...report.notes, ...report.leftOut.map((claim) => `Left out as unconfirmed: ${claim}`)];
  const parts = [
    unescaped(sectionsToMarkdown(sections, report.language)),
    footnotes.join('\n'),
    notes.map((note) => `> ${note}`).join('\n'),
  ];
  return printable(parts.filter(Boolean).join('\n\n'));
}

/** Nothing renders the Markdown here, and a path is copied as it is shown. Code has no escapes. */
function unescaped(markdown: string): string {
  return markdown.replace(/(`+)[\s\S]*?\1|\\([\\`*[\]_<~&])/g, (code, _, sign?: string) => sign ?? code);
}
