import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/runs/queue/queue.ts';
import { gate } from '../fakes/agent.ts';
import { analyst } from '../fakes/analyst.ts';
import { file, PLATFORMS, setUpTeam } from '../setup-team.ts';
import { bomb, MB, sparseGrid } from './large-files.ts';

const script = analyst({ agent: () => 'Noted.' });
const NOTES = file('notes.txt', 'The launch moved to May.');

describe.each(PLATFORMS)('past a limit on %s', (platform) => {
  it('takes a question of 6,000 characters, and refuses a longer one without asking the model', async () => {
    const { ana, general, groq, ask } = await setUpTeam(platform, { script });
    expect((await ask(ana, general, 'why '.repeat(1500).concat('?'))).text).toMatch(/limit is 6,?000.*as a file/);
    expect(groq.requests).toEqual([]);
    expect((await ask(ana, general, 'why '.repeat(1500).trim().concat('?'))).text).toContain('Noted');
  });

  it('refuses a fact of over 1,000 characters', async () => {
    const { ana, general, privately } = await setUpTeam(platform);
    const reply = await privately(ana, () => ana.command(general, 'remember', 'x'.repeat(1001)));
    expect(reply.text).toMatch(/1,001 characters, and a fact may have 1,000/);
  });

  it('takes 20 files of 21, and says so', async () => {
    const { ana, general, ask } = await setUpTeam(platform, { script });
    const files = Array.from({ length: 21 }, (_, day) => file(`day-${day}.txt`, `Notes of day ${day}.`));
    const { thread } = await ana.say(general, 'Notes', files.slice(0, 10));
    await ana.say(thread, 'More', files.slice(10, 20));
    expect((await ask(ana, thread, 'what changed?', files.slice(20))).text).toContain('newest 20 of the 21 files');
  });

  it.each([
    ['dump.txt', () => Buffer.alloc(101 * MB), /101 MB, and a file can be 100 MB at most/],
    ['grid.csv', () => sparseGrid(30_000), /over 20 million cells/],
    ['bomb.docx', bomb, /unpacks to more than 5 MB/],
    ['scan.pdf', () => fixture('scan.pdf'), /scan|no text/],
    ['locked.pdf', () => fixture('locked.pdf'), /password/],
    ['sales.xls', () => fixture('sales.xls'), /old Office format/],
  ])('names %s and the cause, and reads the file beside it', async (name, bytes, cause) => {
    const { ana, general, groq, ask } = await setUpTeam(platform, { script });
    const { text } = await ask(ana, general, 'what changed?', [{ name, bytes: bytes() }, NOTES]);
    expect(text.slice(text.indexOf(name) + name.length)).toMatch(cause);
    expect(text).toContain(name);
    expect(groq.requests[0].prompt).toContain('The launch moved to May');
  });

  it.each(['what changed?', '/research what changed?'])(
    'names a file that "%s" has no room left to read',
    async (words) => {
      const { ana, general, groq, ask } = await setUpTeam(platform, { script });
      // Spaces take up room, and cost nothing to search.
      const [first, second] = [11, 50].map((size) =>
        Buffer.alloc(size * MB, ' ')
          .fill('a', 0, 1)
          .fill('z', size * MB - 1),
      );
      const files = [{ name: 'first.txt', bytes: first }, { name: 'second.txt', bytes: second }, NOTES];
      const { text } = await ask(ana, general, words, files);
      expect(text).toMatch(/second\.txt: one request reads 60 MB in all/);
      expect(text).not.toContain("can't read first.txt");
      expect(groq.requests.map(({ prompt }) => prompt).join()).toContain('The launch moved to May');
    },
  );

  it('ends a request that the queue has no room for in its thread, and takes it on Retry', async () => {
    const model = gate(script);
    const team = await setUpTeam(platform, { script: model.held, plan: 'paid' });
    const { ana, general, fake, until, answers, answerIn, progressIn, idle } = team;
    const channels = Array.from({ length: LIMITS.perPerson }, (_, index) => fake.addChannel(`channel-${index}`));
    const sent = await Promise.all(channels.map((channel) => ana.mention(channel, 'hello')));
    await until(() => sent.every(({ thread }) => progressIn(thread).length > 0));

    const thread = await team.research(ana, general, 'one too many', { depth: 'quick' });
    const refusal = await until(() => answers(thread)[0]);
    expect(refusal).toMatchObject({
      text: expect.stringContaining('25 requests running or waiting'),
      pinged: [ana.id],
    });
    model.open();
    await idle();
    await ana.click(refusal, 'Retry');
    expect((await answerIn(thread, 2)).text).not.toContain('running or waiting');
  });
});

const fixture = (name) => readFileSync(new URL(`../documents/fixtures/${name}`, import.meta.url));
