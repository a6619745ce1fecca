import type { Line, Turn } from '../agent/take-turn.ts';
import type { RunEvent } from '../core/run-context.ts';
import { clip } from '../core/words.ts';
import { giveaways, withoutSentences } from '../memory/likeness.ts';
import { asksForSummary, summarise } from '../memory/summary.ts';
import { claimsOf } from '../reports/claims.ts';
import { sectionsToMarkdown } from '../reports/markdown-text.ts';
import type { Findings } from '../reports/report.ts';
import type { Background, Material } from '../research/brief.ts';
import { type RunMemory, reportOn } from './open-memory.ts';

/** What the agent is told of the past before its first call. */
export interface Scene extends Pick<Turn, 'conversation' | 'earlier' | 'skipped'> {
  /** What the conversation's report quoted, so that a follow-up can cite it. */
  quotes: Material[];
  /** Whether any of it holds words that are not the asker's or Footnote's own. */
  exposed: boolean;
}

const LINES_KEPT_WHOLE = 20;
const LINES_SUMMED_UP = 200;
const REPORT_TOKENS = 900;
/** For how many exchanges the conversation counts as being about a report or a page. */
const LATELY = 3;
const MOST_CREDITS = 3;

export function sceneOf(question: string, lines: Line[], { recalled, exchanges, view }: RunMemory): Scene {
  // A summary is of all that was said, so it gets as much as the model can hold.
  const isSummary = asksForSummary(question);
  const keptWhole = isSummary ? LINES_SUMMED_UP : LINES_KEPT_WHOLE;
  const older = lines.slice(0, -keptWhole);
  const latest = exchanges.slice(-LATELY);
  const recent = recalled.filter(({ source }) => !source).map(({ text }) => text);
  const earlier = {
    channel: recent.join('\n\n'),
    conversation: summarise(older, question),
    report: reportOn(question, latest, REPORT_TOKENS),
  };
  const exposed =
    lines.some(({ by }) => by === 'other') ||
    latest.some(({ isSourced }) => isSourced) ||
    recalled.some(({ source, said }) => source?.kind !== 'fact' || said.author.id !== view.asker.id);
  const quotes = exchanges.flatMap(({ report }) => report?.quotes ?? []);
  return {
    conversation: lines.slice(-keptWhole),
    skipped: isSummary ? older.filter(({ by }) => by === 'other').length : 0,
    earlier,
    quotes,
    exposed,
  };
}

export function backgroundOf({ recalled }: RunMemory): Background[] {
  return recalled.flatMap(({ source, text, facts }) =>
    source?.kind === 'fact' ? [{ source, text, searchable: facts.every(({ searchable }) => searchable) }] : [],
  );
}

/** The planner reads the conversation too, so it loses the sentences that told or repeated a private fact. */
export function withoutSecrets(lines: Line[], { exchanges, secretsIn }: RunMemory): Line[] {
  if (exchanges.every(({ facts }) => facts.every(({ searchable }) => searchable))) return lines;
  const isSecret = (sentence: string): boolean => secretsIn(sentence).length > 0;
  return lines.map((line) => (line.by === 'other' ? line : { ...line, text: withoutSentences(line.text, isSecret) }));
}

/** All that a reader of it learns. */
export function wordsOf({ sections, leftOut }: Findings): string {
  const quotes = claimsOf(sections).flatMap(({ citations }) => citations.map(({ quote }) => quote));
  return [sectionsToMarkdown(sections), ...quotes, ...leftOut].join('\n');
}

/** What a model wrote of a step, for the progress message and the trace. */
export function wordsShownBy(event: RunEvent): string[] {
  if (event.type === 'plan') return event.parts.flatMap(({ question, query }) => [question, query]);
  if (event.type === 'checklist') return event.items;
  if (event.type === 'search') return [event.query];
  return event.type === 'progress' ? [event.label] : [];
}

/** Who said it and when, for each shared fact that an answer repeats without a footnote. */
export function creditsFor(findings: Findings, { recalled }: RunMemory): string[] {
  const answer = sectionsToMarkdown(findings.sections);
  const credits = recalled.flatMap(({ source, text, said, isRelevant }) => {
    if (source?.kind !== 'fact' || said.scope === 'personal') return [];
    const isCited = findings.sources.some(({ title }) => title === source.title);
    const isRepeated = giveaways(answer, [text], findings.question).length >= (isRelevant ? 1 : 2);
    return isRepeated && !isCited ? [`${source.title}: “${clip(text, 120)}”`] : [];
  });
  return [...new Set(credits)].slice(0, MOST_CREDITS);
}
