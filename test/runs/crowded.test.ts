import { describe, expect, it } from 'vitest';
import { shareEdits } from '../../src/chat/edit-allowance.ts';
import { MINUTE } from '../../src/core/clock.ts';
import { gate } from '../fakes/agent.ts';
import { analyst } from '../fakes/analyst.ts';
import { fakeClock } from '../fakes/clock.ts';
import { QUESTION } from '../fakes/world.ts';
import { PLATFORMS, setUpTeam } from '../setup-team.ts';

const script = analyst({ agent: () => 'Next answer.' });

describe.each(PLATFORMS)('when runs get in each other’s way on %s', (platform) => {
  it('answers a follow-up while the last edit of the run before it is still held up', async () => {
    const { ana, general, fake, research, until, answers, progressIn, idle } = await setUpTeam(platform, { script });
    const release = fake.hold('edit');
    const thread = await research(ana, general, QUESTION);
    await until(() => answers(thread)[0]);
    await ana.say(thread, 'and in France?');
    expect((await until(() => answers(thread)[1])).text).toContain('Next answer.');
    release();
    await idle();
    expect(progressIn(thread)[0].text).toContain('✓ Checked');
  });

  it('stops a waiting run at once, and leaves the one before it going', async () => {
    const writer = gate(script);
    const team = await setUpTeam(platform, { script: analyst({ write: writer.held }) });
    const { ana, ben, general, research, until, answers, answerIn, progressIn } = team;
    const thread = await research(ana, general, QUESTION);
    await writer.reached;
    await ben.mention(thread, 'what about France?');
    await until(() => progressIn(thread)[1]);
    await ben.mention(thread, 'stop');
    expect(await until(() => answers(thread)[0])).toMatchObject({
      text: expect.stringContaining('Stopped'),
      pinged: [ben.id],
    });
    writer.open();
    expect((await answerIn(thread, 2)).text).toContain('[1]');
    expect(progressIn(thread)[1]).toMatchObject({ text: '✗ Stopped', buttons: [] });
  });

  it('shows the final steps after an outage that outlasts its attempts', async () => {
    const writer = gate(script);
    const team = await setUpTeam(platform, { script: analyst({ write: writer.held }) });
    const { ana, general, fake, logs, research, until, answers, progressIn, idle } = team;
    const thread = await research(ana, general, QUESTION);
    await writer.reached;
    fake.fail('edit', '5xx', platform === 'slack' ? 8 : 32);
    writer.open();
    await until(() => logs.some(({ message }) => message === 'job failed'));
    await idle();
    expect(answers(thread)).toHaveLength(1);
    expect(progressIn(thread)).toMatchObject([{ text: expect.stringContaining('✓ Checked'), buttons: [] }]);
  });
});

describe('the allowance of edits', () => {
  it('gives out no more than its number in any minute', async () => {
    const clock = fakeClock(0);
    const allowance = shareEdits(50, clock);
    const times = [];
    for (let edit = 0; edit < 120; edit++) times.push(await allowance.claim().then(clock.now));
    expect(times.slice(0, 4)).toEqual([0, 0, 0, 0]);
    expect(times.slice(50).filter((time, index) => time - times[index] < MINUTE)).toEqual([]);
  });

  it('lets last edits go before one that was waiting to show a step', async () => {
    const allowance = shareEdits(50, fakeClock(0));
    const order = [];
    await allowance.claim();
    const step = allowance.spare(new AbortController().signal).then(() => order.push('step'));
    await Promise.all([step, allowance.claim().then(() => order.push('last'))]);
    expect(order).toEqual(['last', 'step']);
  });
});
