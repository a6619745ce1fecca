import { describe, expect, it } from 'vitest';
import { analyst } from '../fakes/analyst.ts';
import { QUESTION } from '../fakes/world.ts';
import { PLATFORMS, setUpTeam } from '../setup-team.ts';

const script = analyst({ agent: ({ messages }) => `You said: ${messages.at(-1).content.split(': ').at(-1)}` });
const said = (answers) => answers.map(({ text }) => /You said: (.*)/.exec(text)?.[1]).filter(Boolean);

describe.each(PLATFORMS)('when to speak on %s', (platform) => {
  it('keeps silent for bots, announcements and talk in a thread that it was in', async () => {
    const { ana, ben, general, fake, groq, ask, answers } = await setUpTeam(platform, { script });
    const { at: thread } = await ask(ana, general, 'one');
    await fake.addUser('alerts', 'bot').mention(thread, 'from a bot');
    await ben.say(general, platform === 'slack' ? '<!everyone> lunch' : '@everyone lunch');
    await ben.say(thread, 'interesting');
    await ana.say(thread, 'is it not?');
    await ask(ana, thread, 'two');
    expect(said(answers(thread))).toEqual(['one', 'two']);
    expect(groq.requests).toHaveLength(2);
  });

  it('needs no mention in the thread of a /research, until someone else joins', async () => {
    const { ana, ben, general, research, answerIn, answers, ask } = await setUpTeam(platform, { script });
    const thread = await research(ana, general, QUESTION);
    await answerIn(thread);
    await ana.say(thread, 'Thanks, very helpful!');
    await ana.say(thread, `<@${ben.id}> look at this`);
    await ana.say(thread, 'and in France?');
    await answerIn(thread, 2);
    await ben.say(thread, 'good find');
    await ana.say(thread, 'and in Italy?');
    await ask(ana, thread, 'and in Spain?');
    expect(said(answers(thread))).toEqual(['and in France?', 'and in Spain?']);
  });

  it('answers a mention with no words with short help, or in a thread by acting on it', async () => {
    const { ana, ben, general, groq, ask } = await setUpTeam(platform, { script });
    expect((await ask(ana, general, '')).text).toMatch(/Mention me with a question/);
    const { thread } = await ben.say(general, 'Plans for Friday');
    await ben.say(thread, 'Which is larger, a litre or a quart?');
    await ask(ana, thread, '');
    expect(groq.requests[0].prompt).toContain('ben: Which is larger, a litre or a quart?');
  });

  it('runs a command that is typed as a mention', async () => {
    const { ana, general, ask } = await setUpTeam(platform);
    expect((await ask(ana, general, 'Help!')).text).toContain('/research QUESTION');
    expect((await ask(ana, general, `/research depth:quick ${QUESTION}`)).text).toMatch(/\[1\]/);
  });
});
