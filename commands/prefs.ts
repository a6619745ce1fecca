import { FootnoteError } from '../src/core/errors.ts';
import { PREFERENCES, type Preferences, preferencesOf, setPreferences } from '../src/memory/preferences.ts';
import { FORMATS } from '../src/reports/formats/render.ts';
import { escapeLine } from '../src/reports/markdown-text.ts';
import { DEPTHS } from '../src/research/depths.ts';
import type { Outcome } from '../src/runs/outcome.ts';
import { parsePreference } from '../src/tools/parse-preference.ts';
import { type Command, type Context, replyPrivately } from './command.ts';

const EXAMPLE = '/footnote prefs language:German depth:quick format:pdf timezone:Europe/Berlin';

const DEFAULTS: Required<Preferences> = {
  language: 'that of your question',
  depth: 'standard',
  format: 'md',
  timezone: 'that of your profile, or else UTC',
};

export const prefs: Command = {
  name: 'prefs',
  description: 'See or set your language, depth, format and time zone',
  options: [
    { name: 'language', description: 'The language of my answers, such as German, or: default' },
    { name: 'depth', description: 'How deep research goes', choices: [...DEPTHS, 'default'] },
    { name: 'format', description: 'The kind of file that reports come as', choices: [...FORMATS, 'default'] },
    { name: 'timezone', description: 'Such as Europe/Berlin, or: default' },
  ],
  run(invocation) {
    if (invocation.text) throw new FootnoteError(`I changed nothing. Name each preference, like this: ${EXAMPLE}`);
    return prefer(invocation.options, invocation);
  },
};

/** Sets those that are given, all or none, and shows them all. */
export async function prefer(typed: Preferences, { request, services: { store } }: Context): Promise<Outcome> {
  const { place, author } = request;
  const given = PREFERENCES.filter((name) => typed[name] !== undefined);
  const change = Object.fromEntries(given.map((name) => [name, parsePreference(name, typed[name] ?? '')]));
  const now = await (given.length > 0
    ? setPreferences(store, place, author.id, change)
    : preferencesOf(store, place, author.id));
  const lines = PREFERENCES.map((name) => `- ${name}: ${escapeLine(now[name] ?? `default (${DEFAULTS[name]})`)}`);
  const ending = given.length > 0 ? 'Saved. They apply wherever you ask.' : `To change them: \`${EXAMPLE}\``;
  return replyPrivately(`${lines.join('\n')}\n\n${ending}`);
}
