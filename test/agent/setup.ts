import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openFootnote } from '../../src/create-footnote.ts';
import { openServices } from '../../src/runs/services.ts';
import { moves } from '../fakes/agent.ts';
import { analyst } from '../fakes/analyst.ts';
import { fakeClock } from '../fakes/clock.ts';
import { startWorld } from '../fakes/world.ts';

/** The library on a free key. `play` scripts the agent's next replies. */
export async function setUp(options = {}, worldOptions = {}) {
  const clock = fakeClock();
  const world = await startWorld({ clock, ...worldOptions });
  const footnote = openFootnote(await openServices({ ...world.settings, ...options }, clock));
  onTestFinished(() => footnote.close().then(world.close));
  return {
    ...world,
    footnote,
    play(...replies: Parameters<typeof moves>) {
      const agent = moves(...replies);
      world.groq.script = analyst({ agent, write: agent });
    },
    async putInHome(path: string, content: string | Uint8Array) {
      await mkdir(dirname(join(world.home, path)), { recursive: true });
      await writeFile(join(world.home, path), content);
    },
  };
}
