import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { moves } from '../fakes/agent.ts';
import { analyst } from '../fakes/analyst.ts';
import { setUpTeam } from '../setup-team.ts';

/** A team on a paid key, whose agent says "Noted." once it has made the moves that `play` gave it. */
export async function setUpMemory(platform, options = {}) {
  let next = moves();
  const script = analyst({ agent: async (request) => (await next(request)) ?? 'Noted.' });
  const team = await setUpTeam(platform, { plan: 'paid', script, ...options });
  const { groq, ask, privately } = team;
  return {
    ...team,
    play(...all: Parameters<typeof moves>) {
      next = moves(...all);
    },
    /** Types `/footnote NAME`, and returns the private reply. */
    type: (user, at, name, text?, options?) => privately(user, () => user.command(at, name, text, options)),
    press: (user, message, label) => privately(user, () => user.click(message, label)),
    /** All that the model is sent when they ask there. */
    async promptOf(user, at, question) {
      const before = groq.requests.length;
      await ask(user, at, question);
      return groq.requests
        .slice(before)
        .map(({ prompt }) => prompt)
        .join('\n');
    },
  };
}

/** Whether the bytes of the database or its log hold the words. */
export function databaseHolds(home: string, words: string) {
  const files = readdirSync(home).filter((name) => name.startsWith('footnote.db'));
  return files.some((name) => new RegExp(words, 'i').test(readFileSync(join(home, name), 'latin1')));
}
