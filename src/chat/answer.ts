import type { Usage } from '../core/usage.ts';
import { clip, count } from '../core/words.ts';
import { claimsOf } from '../reports/claims.ts';
import { footnotesOf } from '../reports/footnotes.ts';
import { escapeLine, link, sectionsToMarkdown } from '../reports/markdown-text.ts';
import { type Report, type Section, sourceLabel } from '../reports/report.ts';

const QUOTES_IN_CHAT = 3;

/** What is said in the thread: the heart of the report, the sources that it cites, and the notes. */
export function answerText(report: Report): string {
  const sections = heartOf(report);
  const sources = footnotesOf(sections, report.sources).map(({ number, source, quotes }) => {
    const label = escapeLine(clip(sourceLabel(source), 60));
    // A quote in another script makes a very long address, and a message is short.
    const url = [quotes[0]?.url, source.url].find((address) => address && address.length <= 400);
    return `[${number}] ${url ? link(label, url) : label}`;
  });
  const notes = report.notes.map((note) => `> ${escapeLine(note)}`);
  return [sectionsToMarkdown(sections, report.language), sources.join(' · '), ...notes].filter(Boolean).join('\n\n');
}

/** Such as `6 s · 8,900 tokens · about $0.002`. */
export function costLine({ inputTokens, outputTokens, costUsd }: Usage, ms: number): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  const tokens = inputTokens + outputTokens;
  return [
    seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`,
    tokens > 0 ? count(Number(tokens.toPrecision(3)), 'token') : 'no model used',
    costUsd > 0 && `about $${costUsd.toLocaleString('en', { maximumSignificantDigits: costUsd < 0.01 ? 1 : 2 })}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** All of a short answer, and the summary of a report. */
export function heartOf({ kind, sections }: Report): Section[] {
  if (kind === 'answer') return sections;
  // The summary, and when the check left it with nothing to point at, the section after it too.
  const firstCited = sections.findIndex((section) => claimsOf([section]).some(({ citations }) => citations.length > 0));
  return sections
    .slice(0, Math.max(0, firstCited) + 1)
    .map(({ depth, blocks }) => ({ depth, blocks: kind === 'quotes' ? blocks.slice(0, QUOTES_IN_CHAT) : blocks }));
}
