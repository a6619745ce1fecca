import { describe, it } from 'vitest';
import { changeWatches, dueAt } from '../../src/runs/watches/watches.ts';
import { openRedisStore } from '../../src/store/redis.ts';
import { gate } from '../fakes/agent.ts';
import { analyst } from '../fakes/analyst.ts';
import { startRedis } from '../fakes/redis.ts';
import { PLATFORMS } from '../fakes/team.ts';
import { QUESTION } from '../fakes/world.ts';
import { endedBy, kill, PATIENCE, setUpProcesses } from './processes.ts';

const WRITE = ['/chat/completions', '## Summary'];
const CITED = /\[1\]/;

async function setUp(platform, context, options = {}) {
  const redis = await startRedis();
  context.onTestFinished(redis.close);
  const team = await setUpProcesses(platform, context, options);
  const env = { REDIS_URL: redis.url };
  const ana = team.fake.addUser('ana');
  return {
    ...team,
    ana,
    env,
    startBot: () => team.start([], env),
    startWorker: () => team.start(['worker'], env),
    /** In a channel of its own. Returns the thread. */
    research: async (name) => (await ana.mention(team.fake.addChannel(name), `/research ${QUESTION} ${name}`)).thread,
  };
}

describe.each(PLATFORMS)('a bot and its workers on %s', PATIENCE, (platform) => {
  it('lose nothing when one of two workers is killed', async (context) => {
    const { expect } = context;
    const writer = gate(analyst());
    const team = await setUp(platform, context, { script: analyst({ write: writer.held }) });
    const { until, countCalls, shownIn, research } = team;
    const [bot, ...workers] = await Promise.all([team.startBot(), team.startWorker(), team.startWorker()]);
    // Three times what the bot alone would run at once.
    const threads = await Promise.all(Array.from({ length: 12 }, (_, index) => research(`number${index}`)));
    await until(() => countCalls(...WRITE) >= 12);
    await kill(workers[0]);
    writer.open();

    await until(() => new Set([bot, workers[1]].flatMap(endedBy)).size === 12);
    for (const thread of threads) {
      expect(shownIn(thread)).toMatchObject({
        answers: [{ text: expect.stringMatching(CITED) }],
        files: [{}],
        progress: [{ text: expect.stringContaining('✓ Checked'), buttons: [] }],
      });
    }
    expect(countCalls('You plan web research')).toBe(12);
  });

  it('stop and steer runs that another process has', async (context) => {
    const { expect } = context;
    const planner = gate(analyst());
    const team = await setUp(platform, context, { script: analyst({ plan: planner.held }) });
    const { ana, groq, until, shownIn, endingIn, research } = team;
    const first = await team.startBot();
    const [stopped, steered] = [await research('stopped'), await research('steered')];
    await until(() => groq.requests.length >= 2);
    await kill(first, 'SIGTERM');
    // The worker has both runs once it has asked for both plans again.
    const worker = await team.startWorker();
    await until(() => groq.requests.length >= 4);
    const bot = await team.startBot();

    await ana.click(await until(() => shownIn(stopped).progress[0]), 'Stop');
    expect((await endingIn(stopped)).answers).toMatchObject([{ text: expect.stringContaining('Stopped') }]);
    await ana.mention(steered, 'only Germany, please');
    await until(() => shownIn(steered).progress[1]);
    planner.open();
    expect((await endingIn(steered)).answers).toMatchObject([{ text: expect.stringMatching(CITED) }]);
    expect(groq.requests.find(({ prompt }) => prompt.includes('## Summary')).prompt).toContain('only Germany');
    await until(() => endedBy(worker).length >= 2);
    expect(bot.output.stdout).not.toMatch(/"ending":"(stopped|answered)"/);
  });
});

describe('several processes', PATIENCE, () => {
  it("keep within one key's minute between them, and count a person's spending once", async (context) => {
    const { expect } = context;
    const team = await setUp('discord', context, { plan: 'free', script: analyst({ agent: () => 'Hello.' }) });
    const { ana, fake, groq, until, endingIn } = team;
    const programs = await Promise.all([team.startBot(), team.startWorker(), team.startWorker()]);
    const general = fake.addChannel('general');
    const sent = await Promise.all(Array.from({ length: 3 }, () => ana.mention(general, 'hello')));
    const endings = await Promise.all(sent.map(({ thread }) => endingIn(thread)));
    expect(endings.map(({ answers }) => answers[0].text)).toEqual(Array(3).fill(expect.stringContaining('Hello.')));
    expect(groq.refusals).toEqual([]);
    expect(endings.flatMap(({ progress }) => progress.flatMap(({ history }) => history)).join()).toContain(
      'Waiting about',
    );
    await until(() => programs.flatMap(endedBy).length === 3);

    await kill(programs[0], 'SIGTERM');
    await team.start([], { ...team.env, FOOTNOTE_PERSON_TOKENS: String(groq.requests[0].promptTokens * 3) });
    const { thread } = await ana.mention(general, 'hello');
    const refusal = () => [ana.dm, thread].flatMap((at) => team.shownIn(at).answers)[0];
    expect((await until(refusal)).text).toContain('daily cap');
  });

  it('recall what another has saved, and stop as soon as a third has forgotten it', async (context) => {
    const { expect } = context;
    const team = await setUp('slack', context);
    const { ana, fake, groq, until } = team;
    const general = fake.addChannel('general');
    const [first, worker] = await Promise.all([team.startBot(), team.startWorker()]);
    const programs = [first, worker];
    const ended = () => programs.flatMap(endedBy).length;

    /** One question more than a process takes at once, so the bot and the worker both get some. */
    async function askBoth(round: string) {
      const model = gate(() => 'Hello.');
      groq.script = model.held;
      const [asked, before, byWorker] = [groq.requests.length, ended(), endedBy(worker).length];
      const channels = Array.from({ length: 9 }, (_, index) => fake.addChannel(`${round}-${index}`));
      for (const channel of channels) await ana.mention(channel, 'what is our mascot called?');
      await until(() => groq.requests.length === asked + 9);
      model.open();
      await until(() => ended() === before + 9);
      expect(endedBy(worker).length).toBeGreaterThan(byWorker);
      return groq.requests.slice(asked).map(({ prompt }) => prompt.includes('Zanzibar'));
    }

    // Until a reply has told the key's plan, requests are paced as for a free one.
    groq.script = () => 'Hello.';
    await ana.mention(general, 'hello');
    await until(() => ended() === 1);

    expect(await askBoth('unknown')).toEqual(Array(9).fill(false));
    await ana.command(general, 'remember', 'Our mascot is called Zanzibar', { for: 'team' });
    await until(() => ana.privateReplies()[0]);
    expect(await askBoth('saved')).toEqual(Array(9).fill(true));

    await kill(first, 'SIGTERM');
    programs.push(await team.startBot());
    await ana.command(general, 'forget', 'Zanzibar');
    expect((await until(() => ana.privateReplies()[1])).text).toContain('Forgotten');
    expect(await askBoth('forgotten')).toEqual(Array(9).fill(false));
  });

  it('take each turn of a watch once between them', async (context) => {
    const { expect } = context;
    const team = await setUp('slack', context);
    const { ana, fake, until } = team;
    const general = fake.addChannel('general');
    const programs = await Promise.all([team.startBot(), team.startWorker(), team.startWorker()]);
    const turns = () => programs.flatMap(({ output }) => output.stdout.match(/"watch ran"/g) ?? []).length;
    await ana.command(general, 'watch', 'heat pump sales in Europe, daily at 9');
    await until(() => ana.privateReplies()[0]);

    const store = await openRedisStore(team.env.REDIS_URL);
    for (const turn of [1, 2]) {
      // A moment ahead, so that the timers of all three go off together.
      const now = Date.now();
      await changeWatches(store, (all) => all.map((watch) => ({ ...watch, ...dueAt(watch, now + 500, now) })));
      await until(() => turns() >= turn);
    }
    await store.close();

    await Promise.all(programs.map((program) => kill(program, 'SIGTERM')));
    expect(turns()).toBe(2);
    expect(fake.messages(general).filter(({ text }) => text.includes('Now watching'))).toHaveLength(1);
    expect(team.countCalls(...WRITE)).toBe(1);
  });

  it('go on with a home that `footnote copy-to-redis` has carried over', async (context) => {
    const { expect } = context;
    const team = await setUp('slack', context, { script: analyst({ agent: () => 'Hello.' }) });
    const { ana, groq, trap, clearTraps, until, shownIn, endingIn } = team;
    const onSqlite = await team.start();
    await ana.say(ana.dm, 'my train leaves at nine');
    await endingIn(ana.dm);
    const [thread] = await Promise.all([team.research('unfinished'), trap('hang', ...WRITE)]);
    await kill(onSqlite, 'SIGTERM');
    clearTraps();

    const copied = await team.launch(['copy-to-redis'], team.env).ended;
    expect(copied).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Copied \d+ records/) });
    await team.startBot();
    expect(await endingIn(thread)).toMatchObject({ progress: [{}], answers: [{ text: expect.stringMatching(CITED) }] });
    expect(groq.requests.filter(({ schemaName }) => schemaName === 'plan')).toHaveLength(1);
    await ana.say(ana.dm, 'when was that?');
    await until(() => shownIn(ana.dm).answers[1]);
    expect(groq.requests.at(-1).prompt).toContain('leaves at nine');
  });
});
