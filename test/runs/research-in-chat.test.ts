import { describe, expect, it } from 'vitest';
import { analyst, markOf } from '../fakes/analyst.ts';
import { QUESTION } from '../fakes/world.ts';
import { PLATFORMS, setUpTeam, textOf } from '../setup-team.ts';

describe.each(PLATFORMS)('/research on %s', (platform) => {
  it('shows its steps, answers with sources and cost, and attaches the report', async () => {
    const { ana, general, groq, research, answerIn, posts, filesIn } = await setUpTeam(platform);
    const thread = await research(ana, general, QUESTION);
    const answer = await answerIn(thread);

    const [progress] = posts(thread);
    expect(progress.text).toMatch(/✓ Planned 3 questions.*✓ Searched 4 ways.*↳.*✓ Wrote the report.*✓ Checked/s);
    expect(progress.buttons).toEqual([]);
    expect(answer.pinged).toEqual([ana.id]);
    expect(answer.text).toMatch(/\[1\].*127\.0\.0\.1.*tokens · about \$/s);
    expect(answer.buttons).toEqual(expect.arrayContaining(['Go deeper', 'PDF']));
    expect(filesIn(thread).map(textOf)).toEqual([expect.stringMatching(/## Sources.*fell 22% in 2024/s)]);
    expect(groq.refusals).toEqual([]);
  });

  it('attaches the format that is named, also for a question that it has answered before', async () => {
    const { ana, general, research, answerIn, filesIn } = await setUpTeam(platform);
    await answerIn(await research(ana, general, QUESTION));
    const thread = await research(ana, general, QUESTION, { format: 'html' });
    await answerIn(thread);
    expect(filesIn(thread).map(({ name }) => name)).toEqual([expect.stringMatching(/\.html$/)]);
  });

  it('answers in place in a DM', async () => {
    const { ana, answerIn } = await setUpTeam(platform);
    await ana.command(ana.dm, 'research', QUESTION, { depth: 'quick' });
    expect((await answerIn(ana.dm)).text).toMatch(/\[1\]/);
  });

  it.each([
    ['', {}, /Put your question after the command/],
    [QUESTION, { since: 'soon' }, /"soon" is not a date/],
  ])('says privately what is wrong with "%s" %j', async (question, options, hint) => {
    const { ana, general, fake, privately } = await setUpTeam(platform);
    const reply = await privately(ana, () => ana.command(general, 'research', question || ' ', options));
    expect(reply.text).toMatch(hint);
    expect(fake.threads(general)).toEqual([]);
  });

  it('lists its commands privately', async () => {
    const { ana, general, privately } = await setUpTeam(platform);
    expect((await privately(ana, () => ana.command(general, 'help'))).text).toMatch(/\/research QUESTION.*reset/s);
  });

  it('sends the report as text where it may not attach files', async () => {
    const { ana, fake, research, answerIn, answers } = await setUpTeam(platform);
    const thread = await research(ana, fake.addChannel('sales', { botMayNot: ['attach'] }), QUESTION);
    await answerIn(thread);
    expect(answers(thread)[1].text).toMatch(/The report follows as text.*Key findings/s);
  });

  it('pings nobody but the asker, whatever a page says', async () => {
    const { ana, ben, general, web, research, answerIn, posts } = await setUpTeam(platform);
    const shout = `Heat pump sales in Europe are up, @everyone &lt;!channel&gt; &lt;@${ben.id}&gt; write to a@b.example.`;
    for (const path of Object.keys(web.pages)) web.pages[path] = `<p>${shout}</p>`;
    const thread = await research(ana, general, QUESTION);
    expect((await answerIn(thread)).text).toContain('a@b.example');
    expect(posts(thread).flatMap(({ pinged }) => pinged)).toEqual([ana.id]);
  });

  it('names the setting when the key is wrong, and tries again on Retry', async () => {
    const team = await setUpTeam(platform, { env: { GROQ_API_KEY: 'gsk_wrong' } });
    const { ana, general, groq, env, research, answerIn, progressIn } = team;
    const thread = await research(ana, general, QUESTION);
    const failure = await answerIn(thread);
    expect(failure.text).toContain('GROQ_API_KEY');
    expect(failure.text + JSON.stringify(team.logs)).not.toMatch(/gsk_|heat pump/);
    expect(progressIn(thread)[0].text).toMatch(/✗ Did not finish$/);

    await team.restart(() => Object.assign(env, groq.env));
    await ana.click(failure, 'Retry');
    expect((await answerIn(thread, 2)).text).toMatch(/\[1\]/);
  });

  it('attaches another format once, however often its button is pressed', async () => {
    const { ana, ben, general, research, answerIn, filesIn, until, idle } = await setUpTeam(platform);
    const thread = await research(ana, general, QUESTION);
    const answer = await answerIn(thread);
    await Promise.all([ana.click(answer, 'PDF'), ben.click(answer, 'PDF')]);
    await until(() => filesIn(thread)[1]);
    await idle();
    expect(filesIn(thread).map(({ name }) => name.split('.').at(-1))).toEqual(['md', 'pdf']);
    expect(textOf(filesIn(thread)[1])).toMatch(/^%PDF/);
  });

  it('shows a chart in the thread when confirmed figures make a comparison', async () => {
    const rows = ['France | 546,000', 'Italy | 348,000', 'Germany | 193,000'];
    const write = ({ prompt }) =>
      [
        '# Sales\n\n| Country | Heat pumps sold in 2024 |\n| --- | --- |',
        ...rows.map((row) => `| ${row} ${markOf(prompt, row)} |`),
      ].join('\n');
    const { ana, general, research, answerIn, filesIn } = await setUpTeam(platform, { script: analyst({ write }) });
    const { at } = await answerIn(await research(ana, general, QUESTION));
    expect(filesIn(at).map(({ name }) => name.split('.').at(-1))).toEqual(['md', 'png']);
  });

  it('sends how it got there to whoever asks, privately', async () => {
    const { ana, ben, general, fake, web, research, answerIn, filesIn, until } = await setUpTeam(platform);
    web.pages['/slow'] = { hang: true };
    const answer = await answerIn(await research(ana, general, QUESTION));
    await ben.click(answer, 'How I got this');
    const page = await until(
      () => [...ben.privateReplies(), ...fake.messages(ben.dm)].flatMap(({ files }) => files)[0],
    );
    expect(textOf(page)).toMatch(/It was slow.*second fall/s);
    expect(filesIn(answer.at)).toHaveLength(1);
  });

  it('goes deeper in the same thread', async () => {
    const { ana, general, groq, research, answerIn, filesIn } = await setUpTeam(platform, { script: analyst() });
    const thread = await research(ana, general, QUESTION, { depth: 'quick' });
    await ana.click(await answerIn(thread), 'Go deeper');
    await answerIn(thread, 2);
    expect(groq.requests.find(({ schemaName }) => schemaName === 'plan').prompt).toContain('Heat pump sales in');
    expect(textOf(filesIn(thread)[1])).toContain('## Key findings');
  });
});
