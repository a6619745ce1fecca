import type { Offer } from '../agent/offer.ts';
import { DAY, HOUR } from '../core/clock.ts';
import { count } from '../core/words.ts';
import { terms } from '../evidence/terms.ts';
import { gistOf } from '../memory/facts.ts';
import { overlap } from '../memory/likeness.ts';
import { findReports, type PastReport } from '../memory/past-reports.ts';
import type { Viewpoint } from '../memory/viewpoint.ts';
import type { Block, Findings, Span } from '../reports/report.ts';
import type { Brief, Earlier } from '../research/brief.ts';
import type { Inputs } from './perform.ts';

/** Past this age, whoever asks again surely wants it anew. */
const OFFERED_FOR = 30 * DAY;
const SOURCES_LENT = 3;
const FULL_QUESTION = 4;

export const RESEARCH_AFRESH: Offer = { label: 'Research afresh', action: 'afresh', input: null };

/** All that makes one report on a question differ from another. */
export function recipeOf({ depth, rounds, site, since, web, language }: Brief): string {
  return JSON.stringify({ depth, rounds, site, since, web, language });
}

/** Whether the question is all there is to go by: no file came with it, and it is too full to lean on what was said. */
export function standsAlone({ question }: Brief, { conversation, attached, files = [] }: Inputs): boolean {
  return attached.length + files.length === 0 && (conversation.length === 0 || terms(question).length >= FULL_QUESTION);
}

/** The latest report on this very question, and the sources that reports on its subject can lend. */
export async function earlierReports(brief: Brief, view: Viewpoint): Promise<{ same?: PastReport; lent?: Earlier }> {
  const reports = (await findReports(brief.question, 0.8, view)).sort((a, b) => b.at - a.at);
  const plain = (question: string): string => gistOf(question.replace(/[?？]\s*$/, ''));
  const same = reports.find(
    ({ question, recipe, at }) =>
      plain(question) === plain(brief.question) && recipe === recipeOf(brief) && at > view.now - OFFERED_FOR,
  );
  const lender = reports.find(({ question }) => overlap(question, brief.question) >= 0.5);
  const mayBorrow = lender && brief.web && !brief.site && !brief.since;
  return { same, lent: mayBorrow ? { addresses: lender.addresses.slice(0, SOURCES_LENT), outline: [] } : undefined };
}

/** An answer that points at an earlier report. */
export function pointTo({ title, summary, at, said }: PastReport, brief: Brief, view: Viewpoint): Findings {
  const paragraph = (...spans: Span[]): Block => ({ type: 'paragraph', sentences: [{ spans, citations: [] }] });
  const blocks = [
    paragraph({ text: `I researched this ${ageOf(view.now - at)}: ` }, { text: title, url: view.link?.(said.place) }),
    paragraph({ text: summary }),
  ];
  const { question, date, language = 'en' } = brief;
  const rest = { sources: [], leftOut: [], notes: [] };
  return { kind: 'answer', question, title, language, date, sections: [{ depth: 2, blocks }], ...rest };
}

function ageOf(ms: number): string {
  if (ms < HOUR) return 'less than an hour ago';
  return `${ms < DAY ? count(Math.floor(ms / HOUR), 'hour') : count(Math.floor(ms / DAY), 'day')} ago`;
}
