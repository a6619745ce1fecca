import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, it } from 'vitest';
import { call, gate } from '../fakes/agent.ts';
import { analyst, passagesIn } from '../fakes/analyst.ts';
import { PLATFORMS } from '../fakes/team.ts';
import { QUESTION } from '../fakes/world.ts';
import { endedBy, kill, PATIENCE, type Part, setUpProcesses } from './processes.ts';

const MODEL = '/chat/completions';
const PLAN = [MODEL, 'You plan web research'];
const SEARCH = ['GET /search'];
const PAGE = ['GET /market'];
const WRITE = [MODEL, '## Summary'];
const JUDGE = [MODEL, '"name":"judge"'];
const POST = /^POST .*(chat\.postMessage|\/messages) (?!--)/;
const UPLOAD = /^POST .*(completeUploadExternal|\/messages --)/;
const EDIT = /^(POST .*chat\.update|PATCH .*\/channels\/)/;
const OPEN_THREAD = /^POST .*(chat\.postMessage|\/threads)/;

/** A kill takes six seconds to get over, so each test has many runs, each held at another step when it comes. */
interface Case {
  /** `command` is the slash command, and the rest are mentions. */
  kind: 'standard' | 'quick' | 'agent' | 'command';
  /** The call that is under way. Those to the platform are told apart by their place, and the rest by the case's word. */
  at: Part[];
  /** Whether the service has acted on that call. */
  taken?: boolean;
  /** Calls whose results were saved before it. */
  saved?: Part[][];
}

const FIRST_THOUGHT = [MODEL, '"tools"', /^(?!.*"role":"tool")/s];
const SECOND_THOUGHT = [MODEL, '"tool_call_id"', /^(?!.*"name":"file_write","arguments")/s];
const LAST_THOUGHT = [MODEL, '"name":"file_write","arguments"'];

const CASES: Record<string, Case> = {
  finishing: { kind: 'quick', at: [EDIT, /^(?!.*Stop)/s], saved: [[MODEL]] },
  planning: { kind: 'standard', at: PLAN },
  writing: { kind: 'standard', at: WRITE, saved: [PLAN, SEARCH, PAGE] },
  judging: { kind: 'standard', at: JUDGE, saved: [PLAN, SEARCH, PAGE, WRITE] },
  starting: { kind: 'quick', at: [POST, 'Stop'], taken: true },
  answering: { kind: 'quick', at: [POST, 'tokens'], saved: [[MODEL], SEARCH] },
  answered: { kind: 'quick', at: [POST, 'tokens'], taken: true, saved: [[MODEL], SEARCH] },
  uploading: { kind: 'quick', at: [UPLOAD], saved: [[MODEL], SEARCH] },
  uploaded: { kind: 'agent', at: [UPLOAD], taken: true, saved: [[MODEL], SEARCH] },
  thinking: { kind: 'agent', at: FIRST_THOUGHT },
  concluding: { kind: 'agent', at: LAST_THOUGHT, saved: [FIRST_THOUGHT, SEARCH, SECOND_THOUGHT] },
};

/** These start once the others are held, because a search that hangs is soon given up. */
const LATE_CASES: Record<string, Case> = {
  searching: { kind: 'standard', at: [...SEARCH, 'causes'], saved: [PLAN] },
  calling: { kind: 'agent', at: SEARCH, saved: [FIRST_THOUGHT] },
  opening: { kind: 'command', at: [OPEN_THREAD] },
  opened: { kind: 'command', at: [OPEN_THREAD], taken: true },
};

const wordIn = (prompt) => /case-\w+/.exec(prompt)?.[0];

/** Slow pages are not waited for, so it goes by whichever has been read. */
function citedSentence(prompt) {
  const { number, text } = passagesIn(prompt).find(({ text }) => text.includes('%'));
  return `${text.split('. ')[0]} [${number}].`;
}

const script = analyst({
  // Reworded, so that the judge is needed, and with the case's word, so that its call can be told from the others.
  write: (request) =>
    request.prompt.includes('case-judging')
      ? `# Sales\n\n## Summary\n\nFor buyers in the case-judging market, ${citedSentence(request.prompt).toLowerCase()}`
      : analyst()(request),
  agent({ messages, prompt }) {
    const results = messages.filter(({ role }) => role === 'tool').length;
    if (results === 0) return call('web_search', { queries: [`heat pump sales ${wordIn(prompt)}`] });
    if (results === 1) return call('file_write', { path: 'outputs/sales.csv', content: 'year,change\n2024,-22' });
    return citedSentence(prompt);
  },
});

describe.concurrent.each(PLATFORMS)('the footnote process on %s', PATIENCE, (platform) => {
  it('answers once, with one file, wherever kill -9 strikes, and repeats no saved step', async (context) => {
    const { expect } = context;
    const team = await setUpProcesses(platform, context, { script });
    const { fake, start, trap, clearTraps, until, countCalls, shownIn } = team;
    const ana = fake.addUser('ana');

    async function hold([name, { kind, at, taken, saved = [] }]: [string, Case]) {
      const word = `case-${name}`;
      const question = `heat pump sales in Europe, ${word}`;
      // Private, so that no run is told of another's report.
      const channel = fake.addChannel(name, { private: true, members: [ana, fake.addUser(name)] });
      const isHere = { test: (text) => [channel, ...fake.threads(channel)].some((place) => mentions(text, place)) };
      await Promise.all([
        trap(taken ? 'withheld' : 'hang', ...at, typeof at[0] === 'string' ? word : isHere),
        kind === 'command'
          ? ana.command(channel, 'research', question, { depth: 'quick' })
          : ana.mention(channel, kind === 'agent' ? question : `/research depth:${kind} ${question}`),
      ]);
      return { name, channel, count: () => saved.map((parts) => countCalls(...parts, word)) };
    }

    const first = await start();
    const runs = await Promise.all(Object.entries(CASES).map(hold));
    runs.push(...(await Promise.all(Object.entries(LATE_CASES).map(hold))));
    await kill(first);
    clearTraps();
    const before = runs.map(({ count }) => count());
    expect(before.flat()).not.toContain(0);

    const second = await start();
    await until(() => new Set([first, second].flatMap(endedBy)).size === runs.length);
    expect(runs.map(({ count }) => count())).toEqual(before);
    for (const { name, channel } of runs) {
      const threads = fake.threads(channel).map(shownIn);
      expect.soft(fake.messages(channel), name).toHaveLength(1);
      expect.soft(threads, name).toMatchObject([
        {
          answers: [{ text: expect.stringContaining('[1]'), pinged: [ana.id] }],
          files: [{}],
          progress: [{ text: expect.stringMatching(/^[^…✗]*✓ Checked[^…✗]*$/), buttons: [] }],
        },
      ]);
    }
    expect(fake.violations.filter((rule) => !rule.includes('acknowledge'))).toEqual([]);
  });
});

const mentions = (text, { channel, thread }) => text.includes(thread ?? channel);

describe.concurrent('the footnote process', PATIENCE, () => {
  it('gives up a run that crashes it three times, says so, and finishes the run beside it', async (context) => {
    // Slower than the crash, so that it would be struck again if it ran at the same time.
    const writer = gate((request) => setTimeout(2000, request).then(analyst()));
    const script = analyst({ write: writer.held, agent: () => call('crash') });
    const { fake, home, start, launch, endingIn } = await setUpProcesses('slack', context, { script });
    await mkdir(join(home, 'tools'));
    await writeFile(
      join(home, 'tools/crash.mjs'),
      `export default ({ z }) => ({ name: 'crash', description: '', input: z.object({}), run: () => process.kill(process.pid, 9) });`,
    );
    const [ana, general] = [fake.addUser('ana'), fake.addChannel('general')];
    const first = await start();
    await ana.command(general, 'research', QUESTION);
    await writer.reached;
    const { thread } = await ana.mention(general, 'crash, please');
    await first.ended;
    await launch().ended;
    writer.open();
    await launch().ended;

    await start();
    context
      .expect((await endingIn(thread)).answers)
      .toMatchObject([{ text: context.expect.stringContaining('I crashed 3 times'), buttons: ['Retry'] }]);
    context.expect((await endingIn(fake.threads(general)[0])).answers[0].text).toContain('[1]');
  });

  it('leaves on SIGTERM with its runs unfinished, and takes them up at the next start', async (context) => {
    const { expect } = context;
    const { fake, start, trap, clearTraps, countCalls, shownIn, endingIn } = await setUpProcesses(
      'discord',
      context,
      {},
    );
    const general = fake.addChannel('general');
    const first = await start();
    const held = trap('hang', ...WRITE);
    await fake.addUser('ana').command(general, 'research', QUESTION);
    await held;
    expect(await kill(first, 'SIGTERM')).toMatchObject({ code: 0, stderr: '' });
    const [thread] = fake.threads(general);
    expect(shownIn(thread).answers).toEqual([]);
    clearTraps();

    await start();
    expect(await endingIn(thread)).toMatchObject({
      progress: [{}],
      answers: [{ text: expect.stringContaining('[1]') }],
    });
    expect(countCalls(...PLAN)).toBe(1);
  });
});
