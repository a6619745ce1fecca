import type { Incoming } from '../src/chat/adapter.ts';
import { FootnoteError } from '../src/core/errors.ts';
import { clip } from '../src/core/words.ts';
import type { Outcome } from '../src/runs/outcome.ts';
import type { Services } from '../src/runs/services.ts';
import { SHORT_HELP } from './help.ts';
import { parseWords } from './parse.ts';
import { registry } from './registry.ts';
import { research } from './research.ts';

const ABOUT_THE_THREAD = 'Look into the last message here: answer it if it asks something, and otherwise check it.';
const ABOUT_THE_FILES = 'What are the main points of the attached files?';

/** Decides what is to be done about something that was meant for the bot. */
export async function route(incoming: Incoming, services: Services): Promise<Outcome> {
  const { request } = incoming;
  const context = { request, services, registry };
  const text = request.text.trim();

  if (incoming.kind === 'click') throw new FootnoteError('That button no longer does anything.');
  if (incoming.kind === 'command') {
    const command = registry.find(({ name }) => name === incoming.name.toLowerCase());
    if (!command) throw new FootnoteError(`I have no command "${clip(incoming.name, 40)}". See /footnote help.`);
    return command.run({
      ...context,
      ...(incoming.options ? { text, options: incoming.options } : parseWords(command, text)),
    });
  }

  const named = registry.find(({ name, byMention }) => byMention && name === text.toLowerCase().replace(/[.!?]+$/, ''));
  if (named) return named.run({ ...context, text: '', options: {} });
  if (incoming.withheld) throw new FootnoteError(incoming.withheld);

  const implied =
    request.files.length > 0 ? ABOUT_THE_FILES : (request.about || request.place.thread) && ABOUT_THE_THREAD;
  const words = parseWords(research, text || implied || '');
  if (!words.text) return { kind: 'reply', message: { text: SHORT_HELP } };
  return research.run({ ...context, text: words.text, options: { depth: 'quick', ...words.options } });
}
