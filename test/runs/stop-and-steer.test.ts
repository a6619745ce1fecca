import { describe, expect, it } from 'vitest';
import { call, gate, moves } from '../fakes/agent.ts';
import { analyst } from '../fakes/analyst.ts';
import { QUESTION } from '../fakes/world.ts';
import { PLATFORMS, setUpTeam } from '../setup-team.ts';

describe.each(PLATFORMS)('a run on %s', (platform) => {
  /** A research run that is held at one of its model calls. */
  async function heldAt(purpose) {
    const hold = gate(analyst());
    const team = await setUpTeam(platform, { script: analyst({ [purpose]: hold.held, agent: () => 'Next answer.' }) });
    const thread = await team.research(team.ana, team.general, QUESTION);
    await hold.reached;
    return { ...team, thread, open: hold.open, progress: await team.until(() => team.progressIn(thread)[0]) };
  }

  it('ends on Stop, and offers what it had found', async () => {
    const { ana, thread, progress, answerIn, progressIn } = await heldAt('write');
    await ana.click(progress, 'Stop');
    expect((await answerIn(thread)).text).toMatch(/Heat pump sales.*I was stopped/s);
    expect(progressIn(thread)).toMatchObject([{ text: expect.stringMatching(/✗ Stopped$/), buttons: [] }]);
  });

  it('ends on the word stop, from the asker or an admin and nobody else', async () => {
    const { ben, admin, thread, progress, privately, answerIn } = await heldAt('plan');
    expect((await privately(ben, () => ben.click(progress, 'Stop'))).text).toMatch(/Only ana.*or an admin/);
    await admin.mention(thread, 'stop');
    expect((await answerIn(thread)).text).toContain('Stopped');
  });

  it('takes in what the asker says meanwhile, and answers once', async () => {
    const { ana, groq, thread, open, until, answerIn, answers, progressIn } = await heldAt('plan');
    await ana.say(thread, 'only Germany, please');
    await until(() => progressIn(thread)[1]?.text.includes('Noted'));
    open();
    await answerIn(thread);
    expect(groq.requests.find(({ prompt }) => prompt.includes('## Summary')).prompt).toContain('only Germany, please');
    expect(answers(thread)).toHaveLength(1);
    expect(progressIn(thread)[0].text).toContain('✓ Took in: only Germany, please');
    expect(progressIn(thread)[1].text).toBe('✓ Taken into the run above');
  });

  it('answers next what came too late to be taken in', async () => {
    const { ana, thread, open, until, answerIn, progressIn } = await heldAt('write');
    await ana.say(thread, 'only Germany, please');
    await until(() => progressIn(thread)[1]);
    open();
    expect((await answerIn(thread, 2)).text).toContain('Next answer.');
  });

  it('tells someone who has to wait why, and answers in order', async () => {
    const { ana, ben, thread, open, until, answerIn, answers, progressIn } = await heldAt('write');
    await ben.mention(thread, 'what about France?');
    expect((await until(() => progressIn(thread)[1])).text).toMatch(/Waiting, next in line: I answer one thing/);
    open();
    await answerIn(thread, 2);
    expect(answers(thread).map(({ pinged }) => pinged)).toEqual([[ana.id], [ben.id]]);
    expect(progressIn(thread)[1].text).not.toContain('Waiting');
  });

  it('does not hold up a short answer elsewhere', async () => {
    const { ben, general, until, answers } = await heldAt('write');
    const { thread } = await ben.mention(general, 'hello');
    expect((await until(() => answers(thread)[0])).text).toContain('Next answer.');
  });

  it('steers the agent between its steps', async () => {
    const hold = gate(() => call('file_list'));
    const agent = moves(hold.held, ({ messages }) => `Heard: ${messages.at(-1).content}`);
    const { ana, until, answerIn, answers, progressIn } = await setUpTeam(platform, { script: analyst({ agent }) });
    await ana.say(ana.dm, 'look at my files');
    await hold.reached;
    await ana.say(ana.dm, 'the newest only');
    await until(() => progressIn(ana.dm).some(({ text }) => text.includes('Noted')));
    hold.open();
    expect((await answerIn(ana.dm)).text).toContain('Heard: the newest only');
    expect(answers(ana.dm)).toHaveLength(1);
  });

  it('stops code that is running', async () => {
    const agent = moves(call('python_exec', { code: 'while True: pass' }));
    const { ana, general, until, answerIn, progressIn } = await setUpTeam(platform, { script: analyst({ agent }) });
    const { thread } = await ana.mention(general, 'count for ever');
    await until(() => progressIn(thread)[0]?.text.includes('Running Python'));
    await ana.mention(thread, 'stop');
    expect((await answerIn(thread)).text).toContain('Stopped, before I had found anything');
  });
});
