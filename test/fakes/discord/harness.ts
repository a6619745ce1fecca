import { expect, onTestFinished } from 'vitest';
import { createDiscordAdapter } from '../../../adapters/discord/adapter.ts';
import { fakeClock } from '../clock.ts';
import { startDiscord } from './start.ts';

const commands = [
  {
    name: 'research',
    description: 'Research a question',
    topLevel: true,
    text: { name: 'question', description: 'What to find out', required: true },
    options: [{ name: 'depth', description: 'How far to go', choices: ['quick', 'standard'] }],
  },
  { name: 'help', description: 'What Footnote can do', options: [] },
  {
    name: 'watch',
    description: 'Follow a topic',
    text: { name: 'topic', description: 'What to follow' },
    options: [{ name: 'every', description: 'How often', required: true }],
  },
];
export const file = { name: 'message.txt', bytes: new TextEncoder().encode('A long paste') };
export const never = new AbortController().signal;

export const adapterOn = ({ env }, token = env.DISCORD_TOKEN) =>
  createDiscordAdapter({ token, apiUrl: env.DISCORD_API_URL }, commands);

/** A listening `adapter`, and a `worker` that has only REST. The test fails if either breaks one of Discord's rules. */
export async function setUp(options = {}, work = async () => {}) {
  const clock = fakeClock();
  const fake = await startDiscord({ clock, ...options });
  const [ana, ben] = [fake.addUser('ana'), fake.addUser('ben')];
  const general = fake.addChannel('general');
  const [adapter, worker] = [await adapterOn(fake), await adapterOn(fake)];
  onTestFinished(async () => {
    await adapter.close();
    await fake.close();
    expect(fake.violations).toEqual([]);
  });
  const heard = [];
  await adapter.listen(async (incoming) => {
    heard.push(incoming);
    await work();
  });
  /** The first thing that the bot hears, once someone has acted. */
  async function hear(action) {
    await action;
    await expect.poll(() => heard.length).toBeGreaterThan(0);
    return heard.shift();
  }
  const texts = (at) => fake.messages(at).map(({ text }) => text);
  return { clock, fake, ana, ben, general, adapter, worker, hear, texts };
}
