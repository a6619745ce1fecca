import { FootnoteError } from '../core/errors.ts';
import { clip } from '../core/words.ts';
import type { Preferences } from '../memory/preferences.ts';
import { FORMATS, type Format } from '../reports/formats/render.ts';
import { DEPTHS } from '../research/depths.ts';
import { checkQuestion, parseOptions, type TypedOptions } from '../research/options.ts';
import type { Task } from './run.ts';

/** From a question and options as people type them. Throws a FootnoteError that says what is wrong with them. */
export function researchTask(question: string, typed: TypedOptions & { format?: string }, now: number): Task {
  const format = typed.format === undefined ? undefined : parseFormat(typed.format);
  const usualDepth = typed.depth === undefined;
  return { kind: 'research', question: checkQuestion(question), options: parseOptions(typed, now), format, usualDepth };
}

/** Fills in what the asker did not name. */
export function withPreferences(task: Task, preferences: Preferences): Task {
  const format = task.format ?? FORMATS.find((name) => name === preferences.format);
  if (task.kind === 'agent' || !task.usualDepth) return { ...task, format };
  const depth = DEPTHS.find((name) => name === preferences.depth) ?? task.options.depth;
  return { ...task, format, options: { ...task.options, depth }, usualDepth: false };
}

export function agentTask(question: string): Task {
  return { kind: 'agent', question: checkQuestion(question) };
}

function parseFormat(typed: string): Format {
  const format = FORMATS.find((name) => name === typed.toLowerCase().replace('markdown', 'md'));
  if (!format) throw new FootnoteError(`"${clip(typed, 40)}" is not a format. Use one of: ${FORMATS.join(', ')}.`);
  return format;
}
