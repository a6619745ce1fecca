import { describe, expect, it } from 'vitest';
import { createFootnote } from '../../src/index.ts';
import { setUp } from '../agent/setup.ts';
import { call, gate } from '../fakes/agent.ts';
import { QUESTION } from '../fakes/world.ts';
import { PLATFORMS } from '../setup-team.ts';
import { databaseHolds, setUpMemory } from './setup.ts';

const FACT = 'Project Zanzibar will sell heat pumps in Europe';

describe.each(PLATFORMS)('forgetting on %s', (platform) => {
  it("takes a fact out of others' answers, reports, runs, offers and the database file, and leaves the rest", async () => {
    const { ana, ben, general, home, type, play, ask, research, answerIn, promptOf } = await setUpMemory(platform);
    await type(ana, general, 'remember', FACT, { for: 'team' });
    play('Lima.');
    const unrelated = await ask(ben, general, 'what is the capital of Peru?');
    play('It is called Zanzibar.', call('remember', { fact: 'The name is Zanzibar' }));
    const { at } = await ask(ben, general, 'what is the project called?');
    await ask(ben, at, 'say it again');
    await answerIn(await research(ben, general, QUESTION));
    expect(databaseHolds(home, 'Zanzibar')).toBe(true);

    expect((await type(ben, general, 'forget', 'Zanzibar')).text).toContain('Only ana');
    expect((await type(ana, general, 'forget', 'Zanzibar')).text).toContain('Forgotten');
    expect(databaseHolds(home, 'Zanzibar')).toBe(false);
    expect(await promptOf(ben, unrelated.at, 'and its project?')).toMatch(/capital of Peru.*Lima/s);
  });

  it('forgets everything about the asker, wherever they said it', async () => {
    const { ana, ben, general, fake, home, type, press, play, ask, promptOf } = await setUpMemory(platform);
    await type(ana, fake.addChannel('legal'), 'remember', 'Quokka is our counsel', { for: 'channel' });
    await type(ana, general, 'remember', 'I keep a quokka');
    await type(ana, general, 'prefs', '', { timezone: 'Australia/Perth' });
    await type(ben, general, 'remember', 'I keep a wombat');
    play(call('file_write', { path: 'workspace/pets.md', content: 'Pets' }));
    await ask(ana, ana.dm, 'what does a quokka eat?');
    const { thread } = await ana.say(general, 'My quokka is ill');
    await ask(ben, thread, 'what should she do?');

    const asked = await type(ana, general, 'forget', 'everything');
    expect((await press(ana, asked, 'Forget everything')).text).toContain('your 2 facts');
    expect(databaseHolds(home, 'quokka|Perth')).toBe(false);
    expect(await promptOf(ana, ana.dm, 'what do you know?')).not.toMatch(/quokka|pets\.md/i);
    expect(await promptOf(ben, ben.dm, 'what do I keep?')).toContain('wombat');
  });

  it('lets a run that holds the fact end, and then erases it', async () => {
    const { ana, ben, general, home, type, play, answerIn } = await setUpMemory(platform);
    await type(ana, general, 'remember', FACT, { for: 'team' });
    const { held, reached, open } = gate(() => 'It is called Zanzibar.');
    play(held);
    const { thread } = await ben.mention(general, 'what is the project called?');
    await reached;
    await type(ana, general, 'forget', FACT);
    open();
    await answerIn(thread);
    expect(databaseHolds(home, 'Zanzibar')).toBe(false);
  });

  it('forgets by plain words: at once on exact words, and else on a click', async () => {
    const { ana, home, type, play, ask, press } = await setUpMemory(platform);
    await type(ana, ana.dm, 'remember', FACT);
    await type(ana, ana.dm, 'remember', 'I keep a quokka');
    play(call('forget', { fact: 'I keep a quokka' }));
    expect((await ask(ana, ana.dm, 'forget my pet')).text).toContain('Forgotten: “I keep a quokka”');
    expect(databaseHolds(home, 'quokka')).toBe(false);

    play(call('forget', { fact: 'the project' }));
    const answer = await ask(ana, ana.dm, 'forget the project');
    expect(databaseHolds(home, 'Zanzibar')).toBe(true);
    await press(ana, answer, 'Forget');
    expect(databaseHolds(home, 'Zanzibar')).toBe(false);
  });

  it('asks before it forgets everything, and says how much is shared', async () => {
    const { ana, general, type } = await setUpMemory(platform);
    await type(ana, general, 'remember', FACT, { for: 'team' });
    await type(ana, general, 'remember', 'I keep a quokka');
    expect((await type(ana, general, 'forget', 'all')).text).toMatch(/deleted nothing yet.*2 facts \(1 shared/);
    expect((await type(ana, general, 'memory')).text).toContain('I have 2 facts');
  });

  it("asks an admin before a few words delete someone else's fact", async () => {
    const { ana, admin, general, type, press } = await setUpMemory(platform);
    await type(ana, general, 'remember', 'The billing address is 1 Main Street', { for: 'team' });
    const asked = await type(admin, general, 'forget', 'my address');
    expect(asked.text).toContain('I deleted nothing yet');
    expect((await press(admin, asked, 'Delete 1')).text).toContain('Forgotten');
  });

  it("leaves a colleague's report that never saw the fact, though it says the same", async () => {
    const { ana, ben, general, fake, type, research, answerIn, promptOf } = await setUpMemory(platform);
    await answerIn(await research(ben, general, QUESTION));
    await type(ana, general, 'remember', 'heat pump sales in Europe');
    await type(ana, general, 'forget', 'heat pump sales in Europe');
    expect(await promptOf(ben, fake.addChannel('sales'), QUESTION)).toContain('Earlier report');
  });

  it("leaves a colleague's report that was given a team fact and made no use of it", async () => {
    const { ana, ben, general, fake, home, type, research, answerIn, promptOf } = await setUpMemory(platform);
    await type(ana, general, 'remember', 'Quentin leads sales', { for: 'team' });
    await answerIn(await research(ben, general, QUESTION));
    await type(ana, general, 'forget', 'Quentin');
    expect(databaseHolds(home, 'Quentin')).toBe(false);
    expect(await promptOf(ben, fake.addChannel('legal'), QUESTION)).toContain('Earlier report');
  });
});

it("reaches another process's copy, and the notes in a workspace", async () => {
  const { footnote, home, play } = await setUp();
  const other = await createFootnote({ home });
  const { id } = await footnote.remember(FACT);
  expect(await other.recall('heat pumps')).toMatchObject([{ text: FACT }]);
  const write = (path, content) => call('file_write', { path, content });
  play(write('workspace/a.txt', `${FACT}.`), write('workspace/b.txt', 'Milk'), 'Done.', call('file_list'), 'Done.');
  await footnote.chat('make notes', { conversation: 'one' });

  expect(await footnote.forget(id)).toBe(true);
  expect(await other.recall('heat pumps')).toEqual([]);
  await other.close();
  const { toolCalls } = await footnote.chat('which files?', { conversation: 'one' });
  expect(toolCalls[0].output.match(/\w\.txt/g)).toEqual(['b.txt']);
});
