import type { Line } from '../agent/take-turn.ts';
import type { Thread } from '../chat/adapter.ts';
import { heartOf } from '../chat/answer.ts';
import type { Person, Said } from '../core/request.ts';
import { clip } from '../core/words.ts';
import { addExchange, type Exchange } from '../memory/conversations.ts';
import { addReport } from '../memory/past-reports.ts';
import { claimsOf, reviseClaims } from '../reports/claims.ts';
import { sectionsToMarkdown } from '../reports/markdown-text.ts';
import type { Findings, Section } from '../reports/report.ts';
import type { Store } from '../store/store.ts';
import { eraseIfMarked } from './erase-run.ts';
import type { Result, Run } from './run.ts';

const ANSWER_LENGTH = 12_000;
const REPORT_LENGTH = 60_000;
const SUMMARY_LENGTH = 1500;
const SOURCES_KEPT = 5;

/** A thread's messages with our own exchanges among them, each where its question stands. */
export function linesOf(exchanges: Exchange[], messages: Thread['messages'], asker: Person): Line[] {
  const said = ({ author, text }: Pick<Said, 'author' | 'text'>): Line => ({
    by: author.id === asker.id ? 'asker' : 'other',
    author: author.name,
    text,
  });
  const exchanged = ({ said: { author }, question, answer, addresses }: Exchange): Line[] => [
    said({ author, text: question }),
    { by: 'footnote', author: 'Footnote', text: answer, addresses },
  ];

  const waiting = [...exchanges];
  const firstInThread = waiting.findIndex(({ id }) => messages.some((message) => message.id === id));
  const lines = waiting.splice(0, firstInThread < 0 ? waiting.length : firstInThread).flatMap(exchanged);
  for (const message of messages) {
    const upTo = waiting.findIndex(({ id }) => id === message.id) + 1;
    if (upTo > 0) lines.push(...waiting.splice(0, upTo).flatMap(exchanged));
    else if (!message.ours) lines.push(said(message));
  }
  return [...lines, ...waiting.flatMap(exchanged)].filter(({ text }) => text);
}

/** Keeps a run's answer for its conversation, and its reports for whoever may see them. */
export async function recordExchange(store: Store, run: Run, result: Result): Promise<void> {
  const { report, outputs, recipe, basis: { drewOn, facts } = { drewOn: [], facts: [] } } = result;
  const text = unmarked(heartOf(report));
  const addresses = report.sources.flatMap(({ url }) => url ?? []).slice(0, SOURCES_KEPT);
  const asides = [
    addresses.length > 0 && `I had read: ${addresses.join(' ')}`,
    outputs.length > 0 && `I attached: ${clip(outputs.join(', '), 300)}`,
  ].filter(Boolean);
  const answer =
    text.slice(0, ANSWER_LENGTH).toWellFormed() + (asides.length > 0 ? `\n\n(${asides.join(' ; ')} )` : '');
  const { id, author } = run.request;
  const said = { scope: 'place', author, place: run.place, drewOn } as const;
  const common = { said, facts, at: run.createdAt };
  const made = [...(run.task.kind === 'research' ? [report] : []), ...result.reports].filter(
    ({ sources }) => sources.length > 0,
  );
  const whole = made.findLast(({ kind }) => kind !== 'answer');
  const isSourced = made.length > 0 || report.sources.some(({ kind }) => kind !== 'fact');
  const { question } = run.task;
  await addExchange(store, { ...common, id, question, answer, addresses, isSourced, report: whole && inFull(whole) });

  for (const [index, each] of made.entries()) {
    await addReport(store, {
      ...common,
      id: `${run.id}:${index}`,
      question: clip(each.question, SUMMARY_LENGTH),
      title: each.title,
      summary: clip(
        claimsOf(heartOf({ ...each, usage: report.usage }))
          .map((claim) => claim.text)
          .join(' '),
        SUMMARY_LENGTH,
      ),
      addresses: each.sources.flatMap(({ kind, url }) => (kind === 'page' && url ? [url] : [])),
      recipe,
    });
  }
  await eraseIfMarked(store, run.id);
}

/** Without its marks, since a later turn numbers its passages anew. */
function unmarked(sections: Section[]): string {
  return sectionsToMarkdown(reviseClaims(sections, () => ({ citations: [] })));
}

function inFull({ title, sections, sources }: Findings): Exchange['report'] {
  const citations = claimsOf(sections).flatMap((claim) => claim.citations);
  const quotes = sources.map((source, index) => {
    const own = citations.flatMap(({ source: number, quote }) => (number === index + 1 && quote ? [quote] : []));
    return { source, text: [...new Set(own)].join('\n\n') };
  });
  return {
    text: `# ${title}\n\n${unmarked(sections)}`.slice(0, REPORT_LENGTH).toWellFormed(),
    quotes: quotes.filter(({ source, text }) => text && source.kind !== 'fact'),
  };
}
