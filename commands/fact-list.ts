import type { Button } from '../src/chat/adapter.ts';
import { clip } from '../src/core/words.ts';
import type { Fact } from '../src/memory/facts.ts';
import { dayOf } from '../src/memory/wording.ts';
import { escapeLine } from '../src/reports/markdown-text.ts';

/** Five of these fit in one of Discord's messages. */
const LINE_LENGTH = 220;

/** Numbered lines, and a button to delete each. */
export function factList(facts: Fact[], first = 1): { lines: string; buttons: Button[] } {
  const lines = facts.map(({ id, text, author, savedAt, said }, at) => {
    const about = `${said.scope}${said.inChannels ? ', in channels too' : ''}, ${clip(author, 24)}, ${dayOf(savedAt)}`;
    return `${first + at}. ${escapeLine(`${clip(text, LINE_LENGTH)} (${about})`)} \`${id}\``;
  });
  return {
    lines: lines.join('\n'),
    buttons: facts.map(({ id }, at) => ({ label: `Delete ${first + at}`, action: `forget:${id}`, danger: true })),
  };
}
