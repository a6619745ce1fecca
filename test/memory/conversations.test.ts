import { describe, expect, it } from 'vitest';
import { DAY } from '../../src/core/clock.ts';
import { call } from '../fakes/agent.ts';
import { markOf } from '../fakes/analyst.ts';
import { QUESTION } from '../fakes/world.ts';
import { PLATFORMS } from '../setup-team.ts';
import { setUpMemory } from './setup.ts';

const LOOKING_BACK = 'what did we find about heat pump sales last month?';

describe.each(PLATFORMS)('conversations and past reports on %s', (platform) => {
  it("tells a new thread of the channel's recent answers, but not those that rest on a personal fact", async () => {
    const { ana, ben, general, fake, play, ask, type, press, promptOf } = await setUpMemory(platform);
    play('Lima is the capital.');
    await ask(ana, general, 'what is the capital of Peru?');
    await press(ana, await type(ana, general, 'remember', 'I am allergic to walnuts'), 'Use when I ask in channels');
    play('Not the one with walnuts.');
    await ask(ana, general, 'which cake should I take?');

    const prompt = await promptOf(ben, general, 'what was asked here?');
    expect(prompt).toMatch(/ana: what is the capital of Peru\?\nFootnote: Lima/);
    expect(prompt).not.toContain('walnuts');
    expect(await promptOf(ben, fake.addChannel('sales'), 'what was asked here?')).not.toContain('Peru');
  });

  it('sums up the start of a long thread, and finds what was said there', async () => {
    const { ana, ben, general, promptOf } = await setUpMemory(platform);
    const { thread } = await ben.say(general, 'Planning the offsite');
    for (let n = 0; n < 60; n++) {
      await ben.say(thread, n === 5 ? 'The gate code is 8841' : `Item ${n} on the agenda takes a while. `.repeat(4));
    }
    const prompt = await promptOf(ana, thread, 'what was the gate code?');
    expect(prompt).toMatch(/Item 59.*<earlier-in-this-conversation>\nben: Planning the offsite.*gate code is 8841/s);
    expect(prompt).not.toContain('Item 12 ');
  });

  it("has a report's whole text and its quotes for a follow-up in its thread", async () => {
    const { ana, general, play, ask, research, answerIn, groq } = await setUpMemory(platform);
    const thread = await research(ana, general, QUESTION);
    await answerIn(thread);
    const quote = 'Heat pump sales in Germany dropped by 48% in 2024';
    play(({ prompt }) => `${quote} ${markOf(prompt.slice(prompt.indexOf('<passages>')), quote)}.`);
    expect((await ask(ana, thread, 'how did sales in Germany do?')).text).toMatch(/48% in 2024 \[1\].*127\.0\.0\.1/s);
    expect(groq.requests.findLast(({ tools }) => tools.length > 0).prompt).toMatch(/<your-report>.*Key findings.*22%/s);
  });

  it('finds a past report and links its thread, until its channel turns private', async () => {
    const { ana, ben, general, fake, clock, play, ask, research, answerIn, promptOf } = await setUpMemory(platform);
    const strategy = fake.addChannel('strategy');
    const thread = await research(ana, strategy, QUESTION);
    await answerIn(thread);
    clock.advance(40 * DAY);
    const cite = ({ prompt }) => {
      const [, number, text] = /Earlier report: .*\n\[(\d+)\] (.*)\./.exec(prompt);
      return `${text} [${number}].`;
    };
    play(call('recall', { query: 'heat pump sales' }), cite);
    expect((await ask(ben, general, LOOKING_BACK)).text).toMatch(
      new RegExp(`\\[1\\].*https://.*${thread.channel}|${thread.thread}`, 's'),
    );

    fake.changeChannel(strategy, { private: true, members: [ana] });
    clock.advance(DAY);
    expect(await promptOf(ben, general, LOOKING_BACK)).not.toMatch(/Earlier report|in 2024/);
    expect(await promptOf(ana, strategy, LOOKING_BACK)).toContain('Earlier report');
  });

  it('keeps a report that drew on a channel fact in that channel', async () => {
    const { ana, general, fake, type, research, answerIn, promptOf } = await setUpMemory(platform);
    await type(ana, general, 'remember', 'We plan to buy a heat pump maker', { for: 'channel' });
    await answerIn(await research(ana, general, QUESTION));
    expect(await promptOf(ana, fake.addChannel('sales'), LOOKING_BACK)).not.toContain('Earlier report');
    expect(await promptOf(ana, general, LOOKING_BACK)).toContain('Earlier report');
  });

  it('answers a repeated question with the earlier report, its age and a button for a fresh one', async () => {
    const { ana, ben, general, groq, clock, research, answerIn, filesIn } = await setUpMemory(platform);
    await answerIn(await research(ana, general, QUESTION));
    clock.advance(3 * DAY);
    const calls = groq.requests.length;
    const again = await answerIn(await research(ben, general, 'How are heat pump sales doing in Europe'));
    expect(again.text).toMatch(/I researched this 3 days ago.*What the sources say.*heat pump/is);
    expect(groq.requests).toHaveLength(calls);

    await ben.click(again, 'Research afresh');
    await answerIn(again.at, 2);
    expect(filesIn(again.at)).toHaveLength(1);
  });
});
