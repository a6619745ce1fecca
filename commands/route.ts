import type { Incoming, LookUp } from '../src/chat/adapter.ts';
import { FootnoteError } from '../src/core/errors.ts';
import type { Request } from '../src/core/request.ts';
import { clip } from '../src/core/words.ts';
import { preferencesOf } from '../src/memory/preferences.ts';
import type { Outcome } from '../src/runs/outcome.ts';
import type { Services } from '../src/runs/services.ts';
import { agentTask, withPreferences } from '../src/runs/tasks.ts';
import { reply } from './command.ts';
import { SHORT_HELP } from './help.ts';
import { parseWords } from './parse.ts';
import { buttons, registry } from './registry.ts';

const ABOUT_THE_THREAD = 'Look into the last message here: answer it if it asks something, and otherwise check it.';
const ABOUT_THE_FILES = 'What are the main points of the attached files?';

/** With no model to hear it, this is the one plain request that is understood. */
const REMEMBER = /^(?:please )?remember(?: that|:) (.+[^?])$/is;

/** Decides what is to be done about something that was meant for the bot. */
export async function route(incoming: Incoming, services: Services, lookUp: LookUp): Promise<Outcome> {
  const outcome = await decide(incoming, services, lookUp);
  if (outcome.kind !== 'run') return outcome;
  const { place, author } = incoming.request;
  return { ...outcome, task: withPreferences(outcome.task, await preferencesOf(services.store, place, author.id)) };
}

async function decide(incoming: Incoming, services: Services, lookUp: LookUp): Promise<Outcome> {
  const { request } = incoming;
  const context = { request, services, lookUp, registry };
  const text = request.text.trim();

  function runCommand(name: string, words: string, options?: Record<string, string>): Outcome | Promise<Outcome> {
    const command = registry.find((each) => each.name === name.toLowerCase());
    if (!command) throw new FootnoteError(`I have no command "${clip(name, 40)}". See /footnote help.`);
    return command.run({ ...context, ...(options ? { text: words, options } : parseWords(command, words)) });
  }

  if (incoming.kind === 'command') return runCommand(incoming.name, text, incoming.options);
  if (incoming.kind === 'click') {
    const [name = '', ...argument] = incoming.action.split(':');
    const click = buttons.get(name);
    if (!click) throw new FootnoteError('That button no longer does anything.');
    return click(argument.join(':'), context);
  }

  // Where slash commands do not work, as in Slack's threads and the terminal, people type them all the same.
  const [, typed, words = ''] = /^\/(?:footnote +)?([a-z]+)(?:\s+(.*))?$/is.exec(text) ?? [];
  // A question may start with a path, as in "/etc is full".
  const isPath = words && !/^\/footnote /i.test(text) && !registry.some(({ name }) => name === typed?.toLowerCase());
  if (typed && !isPath) return runCommand(typed, words);
  const named = registry.find(({ name, byMention }) => byMention && name === text.toLowerCase().replace(/[.!?]+$/, ''));
  if (named) return runCommand(named.name, '');
  if (incoming.withheld) throw new FootnoteError(incoming.withheld);
  const fact = !services.model && REMEMBER.exec(text)?.[1];
  if (fact) return runCommand('remember', fact);

  const question = text || impliedBy(request);
  return question ? { kind: 'run', task: agentTask(question) } : reply(SHORT_HELP);
}

/** What a mention with no words asks. */
function impliedBy({ files, about, place }: Request): string | undefined {
  if (files.length > 0 || (about && !about.text && about.files.length > 0)) return ABOUT_THE_FILES;
  return about || place.thread ? ABOUT_THE_THREAD : undefined;
}
