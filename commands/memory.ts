import { clip, count } from '../src/core/words.ts';
import { listFacts, searchFacts } from '../src/memory/find-facts.ts';
import { preferencesOf } from '../src/memory/preferences.ts';
import { escapeLine } from '../src/reports/markdown-text.ts';
import type { Outcome } from '../src/runs/outcome.ts';
import { type Click, type Command, type Context, replyPrivately, viewOf } from './command.ts';
import { factList } from './fact-list.ts';

const PAGE = 5;
/** The words travel in a button's action. */
const SEARCH_LENGTH = 80;

export const memory: Command = {
  name: 'memory',
  description: 'See, search, delete and export what I remember',
  byMention: true,
  text: { name: 'search', description: 'Words to look for, or: export' },
  options: [],
  run: (invocation) =>
    invocation.text.toLowerCase() === 'export'
      ? exportAll(invocation)
      : showPage(0, clip(invocation.text, SEARCH_LENGTH), invocation),
};

export const memoryButtons: Record<string, Click> = {
  memory(argument, context) {
    const [page, ...words] = argument.split(':');
    return showPage(Number(page), words.join(':'), context);
  },
  export: (_, context) => exportAll(context),
};

async function showPage(wanted: number, words: string, context: Context): Promise<Outcome> {
  const all = await listFacts(await viewOf(context));
  const facts = words ? searchFacts(all, words) : all;
  const about = words && ` like “${escapeLine(words)}”`;
  if (facts.length === 0) return replyPrivately(`I have no facts${about}. Save one with \`/footnote remember\`.`);

  const pages = Math.ceil(facts.length / PAGE);
  const page = Math.min(wanted, pages - 1);
  const { lines, buttons } = factList(facts.slice(page * PAGE, (page + 1) * PAGE), page * PAGE + 1);
  if (page > 0) buttons.push({ label: 'Previous', action: `memory:${page - 1}:${words}` });
  if (page < pages - 1) buttons.push({ label: 'Next', action: `memory:${page + 1}:${words}` });
  buttons.push({ label: 'Export', action: 'export' });
  const heading = `I have ${count(facts.length, 'fact')}${about}${pages > 1 ? `. Page ${page + 1} of ${pages}` : ''}:`;
  return replyPrivately(`${heading}\n\n${lines}`, buttons);
}

async function exportAll(context: Context): Promise<Outcome> {
  const view = await viewOf(context);
  const facts = (await listFacts(view)).map(({ id, text, savedAt, said: { scope, author, place } }) => ({
    id,
    text,
    scope,
    author,
    savedAt: new Date(savedAt).toISOString(),
    saidIn: { platform: place.platform, team: place.team, channel: place.channel },
  }));
  const preferences = await preferencesOf(view.store, view.place, view.asker.id);
  const bytes = Buffer.from(`${JSON.stringify({ facts, preferences }, null, 2)}\n`);
  return {
    kind: 'reply',
    private: true,
    message: { text: `${count(facts.length, 'fact')} and your preferences, as JSON.` },
    file: { name: 'footnote-memory.json', bytes, contentType: 'application/json' },
  };
}
