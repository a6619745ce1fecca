import { describe, expect, it } from 'vitest';
import { call, moves } from '../fakes/agent.ts';
import { analyst, markOf } from '../fakes/analyst.ts';
import { BRIEFING_PAGES, BRIEFING_REQUEST, briefingScript } from '../fakes/briefing.ts';
import { QUESTION } from '../fakes/world.ts';
import { file, PLATFORMS, setUpTeam, textOf } from '../setup-team.ts';

const script = analyst({ agent: () => 'Noted.' });

describe.each(PLATFORMS)('the agent on %s', (platform) => {
  it('makes a briefing with a plan, a skill and a sub-agent on a free key, and sends it as a file', async () => {
    const team = await setUpTeam(platform, { script: briefingScript() });
    const { ana, general, groq, web, ask, filesIn, progressIn } = team;
    for (const path of Object.keys(web.pages)) delete web.pages[path];
    Object.assign(web.pages, BRIEFING_PAGES);

    const answer = await ask(ana, general, BRIEFING_REQUEST);
    expect(answer.text).toMatch(
      /Wren is a small language model with 3 billion parameters \[1\].*I took 1 unconfirmed claim/s,
    );
    const [briefing, ...others] = filesIn(answer.at);
    expect([briefing.name, others]).toEqual(['briefing.md', []]);
    expect(textOf(briefing)).toMatch(/^# Small language models.*## Sources.*\/Robin.*## Left out.*30 billion/s);
    expect(progressIn(answer.at)[0].text).toMatch(
      /✓ Step 3.*✓ researcher: Searching the web.*↳ Wren.*✓ Checked 17 claims/s,
    );
    expect(groq.refusals).toEqual([]);
  });

  it('answers a plain question with one message', async () => {
    const { ana, general, ask, posts } = await setUpTeam(platform, { script });
    const answer = await ask(ana, general, 'hello');
    expect(posts(answer.at).at(-1)).toEqual(answer);
    expect(answer.buttons).not.toContain('Go deeper');
  });

  it("reads others' messages and files with their names, and its own turns, until reset", async () => {
    const { ana, ben, general, groq, ask } = await setUpTeam(platform, { script });
    const { thread } = await ben.say(general, 'The launch moved to May', [file('plan.txt', 'Budget is tight.')]);
    await ben.say(thread, 'Legal has agreed');
    await ask(ana, thread, 'what changed?');
    expect(groq.requests[0].prompt).toMatch(/ben: The launch moved to May.*ben: Legal has agreed.*Budget is tight/s);

    await ask(ana, thread, 'and then?');
    const agentCalls = () => groq.requests.filter(({ tools }) => tools.length > 0);
    expect(agentCalls()[1].prompt).toMatch(/Legal has agreed.*ana: what changed\?.*Noted.*uploads\/plan.txt/s);

    await ask(ana, thread, 'reset');
    await ask(ana, thread, 'what do you know?');
    expect(agentCalls()[2].prompt).not.toMatch(/launch|Legal|changed\?|plan\.txt/);
  });

  it('answers a question that starts with a path', async () => {
    const { ana, general, ask } = await setUpTeam(platform, { script });
    expect((await ask(ana, general, '/tmp is full, what now?')).text).toContain('Noted.');
  });

  it('attaches a report that it had made, and offers it in other formats', async () => {
    const agent = moves(
      call('research', { question: QUESTION }),
      ({ messages }) => messages.at(-1).content.split('\n')[1],
    );
    const { ana, general, ask, filesIn, until } = await setUpTeam(platform, { script: analyst({ agent }) });
    const answer = await ask(ana, general, 'look into heat pumps');
    await ana.click(answer, 'HTML');
    expect(textOf(await until(() => filesIn(answer.at)[1]))).toContain('Key findings');
  });

  it('sums up all of a long thread', async () => {
    const { ana, ben, general, groq, ask } = await setUpTeam(platform, { script });
    const { thread } = await ben.say(general, 'Agenda');
    for (let item = 0; item < 45; item++)
      await ben.say(thread, `Point ${item}: ${'we talked it over at length. '.repeat(5)}End ${item}.`);
    await ask(ana, thread, 'sum this up');
    expect(groq.requests[0].prompt.match(/End \d+/g)).toHaveLength(45);
  });

  it('keeps a DM as one conversation', async () => {
    const { ana, groq, ask } = await setUpTeam(platform, { script });
    await ask(ana, ana.dm, 'my train leaves at nine');
    await ask(ana, ana.dm, 'when was that?');
    expect(groq.requests[1].prompt).toMatch(/leaves at nine.*Noted.*when was that/s);
  });

  it('acts on the message whose menu was used', async () => {
    const { ana, ben, general, groq, answerIn } = await setUpTeam(platform, { script });
    const sent = await ben.say(general, 'Does anyone know the capital of Peru?');
    await ana.askAbout(sent);
    await answerIn(sent.thread);
    expect(groq.requests[0].prompt).toContain('ben: Does anyone know the capital of Peru?');
  });

  it('gives a verdict and a quote for "Is this true?"', async () => {
    const { ana, ben, general, groq, ask } = await setUpTeam(platform);
    const claim = 'Heat pump sales in Europe fell 40% in 2024.';
    const parts = [{ question: claim, query: 'heat pump sales Europe 2024', answerWords: [] }];
    const quote = 'Heat pump sales in Europe fell 22% in 2024';
    const against = (prompt) => ({ passage: Number(markOf(prompt, quote).slice(1, -1)), quote, stance: 'against' });
    groq.script = analyst({
      plan: () => ({ json: { language: 'en', question: '', parts } }),
      weigh: ({ prompt }) => ({ json: { evidence: [against(prompt)] } }),
    });
    const { thread } = await ben.say(general, claim);
    const answer = await ask(ana, thread, 'Is this true?');
    expect(groq.requests[0].prompt).toContain(`ben: ${claim}`);
    expect(answer.text).toMatch(/Contradicted.*fell 22% in 2024/s);
  });

  it('splits a long answer, and loses nothing', async () => {
    const lines = Array.from({ length: 900 }, (_, at) => `x${at} = ${at}`);
    const code = analyst({ agent: () => `\`\`\`python\n${lines.join('\n')}\n\`\`\`` });
    const { ana, general, ask, answers } = await setUpTeam(platform, { script: code, plan: 'paid' });
    const { at } = await ask(ana, general, 'write code');
    expect(answers(at).length).toBeGreaterThan(1);
    expect(answers(at).flatMap(({ text }) => text.match(/^x\d+ = \d+$/gm) ?? [])).toEqual(lines);
  });
});

it('says which switch shows it the messages that Discord hides', async () => {
  const { ana, ben, general, ask } = await setUpTeam('discord', { script, messageContent: false });
  const { thread } = await ben.say(general, 'The launch moved to May');
  await ben.say(thread, 'Legal has agreed');
  expect((await ask(ana, thread, 'what changed?')).text).toContain('Message Content');
});
