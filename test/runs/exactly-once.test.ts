import { describe, expect, it } from 'vitest';
import { gate } from '../fakes/agent.ts';
import { analyst } from '../fakes/analyst.ts';
import { QUESTION } from '../fakes/world.ts';
import { PLATFORMS, setUpTeam } from '../setup-team.ts';

const script = analyst({ agent: () => 'Hello.' });

describe.each(PLATFORMS)('exactly one answer on %s', (platform) => {
  it('runs a mention once, however it is delivered again, and across a restart', async () => {
    const { ana, ben, general, groq, ask, answerIn, answers, restart } = await setUpTeam(platform, { script });
    const sent = await ana.mention(general, 'hi');
    await sent.redeliver();
    await answerIn(sent.thread);
    await restart();
    await sent.redeliver();
    await ask(ben, general, 'are you there?');
    expect(answers(sent.thread)).toHaveLength(1);
    expect(groq.requests).toHaveLength(2);
  });

  it.each(['lost', '5xx-after', '5xx', '429'] as const)('posts each thing once when calls end in %s', async (fault) => {
    const writer = gate(script);
    const team = await setUpTeam(platform, { script: analyst({ write: writer.held }) });
    const { ana, general, fake, research, answerIn, posts, filesIn, progressIn, until } = team;
    const thread = await research(ana, general, QUESTION);
    await until(() => progressIn(thread)[0]);
    for (const kind of ['post', 'upload', 'edit'] as const) fake.fail(kind, fault);
    writer.open();
    await answerIn(thread);
    expect(posts(thread)).toHaveLength(3);
    expect(filesIn(thread)).toHaveLength(1);
    expect(progressIn(thread)[0].text).toMatch(/✓ Checked/);
  });

  it('lets the final steps win over an edit that is still in flight', async () => {
    const { ana, general, fake, research, answers, progressIn, until, idle } = await setUpTeam(platform);
    const release = fake.hold('edit');
    const thread = await research(ana, general, QUESTION);
    await until(() => answers(thread)[0]);
    release();
    await idle();
    expect(progressIn(thread)[0].text).not.toContain('…');
  });

  it('answers after the interaction token has lapsed', async () => {
    const writer = gate(script);
    const { ana, general, clock, research, answerIn } = await setUpTeam(platform, {
      script: analyst({ write: writer.held }),
    });
    const thread = await research(ana, general, QUESTION);
    await writer.reached;
    clock.advance(45 * 60_000);
    writer.open();
    expect((await answerIn(thread)).text).toMatch(/\[1\]/);
  });

  it('goes on from its last step after a shutdown, in the same progress message', async () => {
    const writer = gate(script);
    const team = await setUpTeam(platform, { script: analyst({ write: writer.held }) });
    const { ana, general, groq, search, research, answerIn, posts, progressIn, restart } = team;
    const thread = await research(ana, general, QUESTION);
    await writer.reached;
    const searches = search.queries.length;
    await restart(writer.open);
    await answerIn(thread);
    expect(posts(thread)).toHaveLength(3);
    expect(progressIn(thread)[0].text).toMatch(/✓ Planned.*✓ Checked/s);
    expect(groq.requests.filter(({ schemaName }) => schemaName === 'plan')).toHaveLength(1);
    expect(search.queries).toHaveLength(searches);
  });
});
