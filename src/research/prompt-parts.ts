import { clip } from '../core/words.ts';
import type { Message } from '../model/model.ts';
import type { Heard } from './steering.ts';

// Lengths here are in characters: one is rarely more than a token, and counting would hold up the run's first request.

type Piece = string | false | undefined;

/** The fixed text comes first, where Groq can cache it. */
export function messages(system: string, ...user: Piece[]): Message[] {
  return [
    { role: 'system', content: system },
    { role: 'user', content: paragraphs(user) },
  ];
}

export function paragraphs(pieces: Piece[]): string {
  return pieces.filter(Boolean).join('\n\n');
}

export function tagged(tag: string, text: string): string {
  return text && `<${tag}>\n${text}\n</${tag}>`;
}

/** The first of the lines, in at most `length` characters. None takes more than half. */
export function linesWithin(lines: string[], length: number): string[] {
  const kept: string[] = [];
  let left = length;
  for (const line of lines) {
    if (left < 80) break;
    kept.push(clip(line, Math.min(left, length / 2)));
    left -= kept.at(-1)?.length ?? 0;
  }
  return kept;
}

export function conversationBlock({ conversation }: Heard, length: number): string {
  const lines = conversation.map(({ author, text }) => `${author}: ${text}`);
  return tagged('conversation', linesWithin(lines.reverse(), length).reverse().join('\n'));
}

export function earlierBlock({ earlier }: Heard, length: number): string {
  const lines = linesWithin(earlier?.outline ?? [], length).map((line) => `- ${line}`);
  return lines.length > 0
    ? `An earlier report said this already. Go beyond it, and do not repeat it:\n${lines.join('\n')}`
    : '';
}

/** What ends every prompt: the day, the question, and what the asker has added to it. */
export function questionBlock({ date, said }: Heard, question: string): string {
  const added = linesWithin(said.toReversed(), 1600).map((line) => `- ${line}`);
  return paragraphs([
    `Today: ${date}`,
    `Question: ${question}`,
    added.length > 0 && `The asker has since added this, which overrides the rest:\n${added.reverse().join('\n')}`,
  ]);
}
