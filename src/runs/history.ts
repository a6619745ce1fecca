import type { Line } from '../agent/take-turn.ts';
import type { Thread } from '../chat/adapter.ts';
import { heartOf } from '../chat/answer.ts';
import type { Person, Said } from '../core/request.ts';
import { clip } from '../core/words.ts';
import { addExchange, type Exchange } from '../memory/conversations.ts';
import { reviseClaims } from '../reports/claims.ts';
import { sectionsToMarkdown } from '../reports/markdown-text.ts';
import type { Store } from '../store/store.ts';
import type { Result, Run } from './run.ts';

const ANSWER_LENGTH = 12_000;
const SOURCES_KEPT = 5;

/** A thread's messages with our own exchanges among them, each where its question stands. */
export function linesOf(exchanges: Exchange[], messages: Thread['messages'], asker: Person): Line[] {
  const said = ({ author, text }: Pick<Said, 'author' | 'text'>): Line => ({
    by: author.id === asker.id ? 'asker' : 'other',
    author: author.name,
    text,
  });
  const exchanged = ({ author, question, answer }: Exchange): Line[] => [
    said({ author, text: question }),
    { by: 'footnote', author: 'Footnote', text: answer },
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

/** The answer is kept without its marks, since a later turn numbers its passages anew. */
export function recordExchange(store: Store, run: Run, { report, outputs }: Result): Promise<void> {
  const text = sectionsToMarkdown(reviseClaims(heartOf(report), () => ({ citations: [] })));
  const addresses = report.sources.flatMap(({ url }) => url ?? []).slice(0, SOURCES_KEPT);
  const asides = [
    addresses.length > 0 && `I had read: ${addresses.join(' ')}`,
    outputs.length > 0 && `I attached: ${clip(outputs.join(', '), 300)}`,
  ].filter(Boolean);
  const answer =
    text.slice(0, ANSWER_LENGTH).toWellFormed() + (asides.length > 0 ? `\n\n(${asides.join(' ; ')} )` : '');
  const { id, author } = run.request;
  return addExchange(store, run.place, { id, author, question: run.task.question, answer, at: run.createdAt });
}
