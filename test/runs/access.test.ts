import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { accessRules, changeAccessRules } from '../../src/chat/access-rules.ts';
import { gate } from '../fakes/agent.ts';
import { analyst } from '../fakes/analyst.ts';
import type { startDiscord } from '../fakes/discord/start.ts';
import type { startSlack } from '../fakes/slack/start.ts';
import { QUESTION } from '../fakes/world.ts';
import { PLATFORMS, setUpTeam } from '../setup-team.ts';

type Slack = Awaited<ReturnType<typeof startSlack>>;
type Discord = Awaited<ReturnType<typeof startDiscord>>;

const SECRET = 'Initech heat pump sales in Europe are run under the code name Bluebird.';

async function setUp(platform, options = {}) {
  const team = await setUpTeam(platform, { plan: 'paid', script: analyst({ agent: () => 'Noted.' }), ...options });
  const { admin, general, privately, home, groq } = team;
  return {
    ...team,
    access: async (words = '', at = general) => (await privately(admin, () => admin.command(at, 'access', words))).text,
    refusalOf: async (user, at) => (await privately(user, () => user.command(at, 'research', QUESTION))).text,
    addKnowledge() {
      mkdirSync(join(home, 'knowledge'), { recursive: true });
      writeFileSync(join(home, 'knowledge', 'sales.md'), SECRET);
    },
    prompts: () => groq.requests.map(({ prompt }) => prompt).join('\n'),
  };
}

describe.each(PLATFORMS)('access on %s', (platform) => {
  it("refuses a stranger's DM until an admin lets them in, and then keeps the team's knowledge from them", async () => {
    const { fake, ana, web, privately, answers, access, addKnowledge, prompts, answerIn } = await setUp(platform);
    addKnowledge();
    const eve = fake.addUser('eve', 'outsider');
    expect((await privately(eve, () => eve.say(eve.dm, 'hello'))).text).toContain('/footnote access allow outsiders');
    expect(prompts()).toBe('');

    expect(await access('allow outsiders')).toContain('Outsiders: allowed');
    const next = answers(eve.dm).length + 1;
    await eve.command(eve.dm, 'research', QUESTION);
    expect((await answerIn(eve.dm, next)).text).toContain("left out the team's knowledge files");
    // The test's web is a private host.
    expect(web.paths()).toEqual([]);
    expect(prompts()).not.toContain('Bluebird');

    await ana.command(ana.dm, 'research', QUESTION);
    await answerIn(ana.dm);
    expect(prompts()).toContain('Bluebird');
  });

  it('shows and changes the rules for admins only', async () => {
    const { ana, general, privately, access } = await setUp(platform);
    const refusal = await privately(ana, () => ana.command(general, 'access', 'allow guests'));
    expect(refusal.text).toContain('Only an admin');
    expect(await access()).toMatch(/Guests: blocked.*allow guests/s);
  });

  it.each(['only @ana', 'allow', 'only guests', 'block everything', 'reset guests'])(
    'changes nothing on "%s"',
    async (words) => {
      const { access } = await setUp(platform);
      expect(await access(words)).toContain('I changed nothing');
    },
  );

  it('keeps to the named channels, and can be reset from any other', async () => {
    const { fake, ana, general, ask, access, refusalOf } = await setUp(platform);
    const lab = fake.addChannel('lab');
    expect(await access(`only <#${lab.channel}>`)).toContain('only #lab');
    expect(await refusalOf(ana, general)).toContain('switched me off in this channel');
    for (const at of [lab, ana.dm]) expect((await ask(ana, at, 'hello')).text).toContain('Noted.');
    await access('reset');
    expect((await ask(ana, general, 'hello')).text).toContain('Noted.');
  });

  it('does not let everyone in when the only named person is blocked', async () => {
    const { ana, ben, admin, general, ask, access, refusalOf } = await setUp(platform);
    await access(`only <@${ana.id}>`);
    await access(`block <@${ana.id}>`);
    for (const user of [ana, ben]) expect(await refusalOf(user, general)).toContain(`allow @${user.name}`);
    expect((await ask(admin, general, 'hello')).text).toContain('Noted.');
  });

  it('refuses the buttons, follow-ups and mentions of someone blocked, without a word in the channel', async () => {
    const { ana, general, groq, research, answerIn, access, privately, posts, idle } = await setUp(platform);
    const thread = await research(ana, general, QUESTION);
    const answer = await answerIn(thread);
    await access(`block <@${ana.id}>`);
    const before = [posts(thread).length, groq.requests.length];
    for (const action of [
      () => ana.click(answer, 'Go deeper'),
      () => ana.say(thread, 'and in Italy?'),
      () => ana.mention(thread, 'and in Italy?'),
    ]) {
      expect((await privately(ana, action)).text).toContain('limited who may use me');
    }
    await idle();
    expect([posts(thread).length, groq.requests.length]).toEqual(before);
  });

  it('does not resume the run of someone who has lost access', async () => {
    const { held, reached, open } = gate(analyst());
    const { fake, ana, general, research, services, restart, answerIn } = await setUp(platform, { script: held });
    const thread = await research(ana, general, QUESTION);
    await reached;
    const blocked = [{ kind: 'user' as const, id: ana.id, label: '@ana' }];
    await changeAccessRules(services().store, fake.team, (rules) => ({ ...rules, blocked }));
    await restart(open);
    expect((await answerIn(thread)).text).toContain('limited who may use me');
  });

  it('refuses when it cannot look someone up', async () => {
    const { fake, ana, general, refusalOf, prompts } = await setUp(platform);
    fake.fail('describe', '5xx', 100);
    expect(await refusalOf(ana, general)).toContain('could not check');
    expect(prompts()).toBe('');
  });

  it('serves only the teams that FOOTNOTE_TEAMS names', async () => {
    const { fake, ana, general, refusalOf, privately, prompts } = await setUp(platform, {
      env: { FOOTNOTE_TEAMS: 'T0THER,42' },
    });
    expect(await refusalOf(ana, general)).toContain(`${fake.team}, to FOOTNOTE_TEAMS`);
    expect((await privately(ana, () => ana.say(ana.dm, 'hello'))).text).toContain('serve');
    expect(prompts()).toBe('');
  });
});

describe('on Slack', () => {
  it('lets in one guest by name', async () => {
    const { fake, ask, access } = await setUp('slack');
    const [gus, gia] = [fake.addUser('gus', 'guest'), fake.addUser('gia', 'guest')];
    await access(`allow <@${gus.id}>`);
    expect((await ask(gus, gus.dm, 'hello')).text).toContain('Noted.');
    await gia.say(gia.dm, 'hello');
    await expect.poll(() => gia.privateReplies()[0]?.text).toContain('allow guests');
  });

  it('greets a channel once, and not one that is blocked', async () => {
    const { fake, general, access, posts, answerIn } = await setUp('slack');
    const lab = fake.addChannel('lab');
    await access(`block <#${lab.channel}>`);
    for (const at of [lab, general, general]) await (fake as Slack).inviteBot(at);
    expect((await answerIn(general)).text.split('\n')).toHaveLength(3);
    expect([posts(general).length, posts(lab).length]).toEqual([1, 0]);
  });
});

describe('on Discord', () => {
  it("serves and greets a server that the application's team manages, and no other", async () => {
    const { fake, ana, ben, ask, refusalOf, posts, answerIn } = await setUp('discord');
    const discord = fake as Discord;
    discord.addDeveloper(ana, true);
    discord.addDeveloper(ben, false);
    const theirs = discord.addServer('Globex', { foreign: true, channels: ['lobby'] });
    theirs.join(ana);
    theirs.join(ben, true);
    const ours = discord.addServer('Hooli', { foreign: true, channels: ['lobby'] });
    ours.join(ana, true);

    expect((await answerIn(ours.channels[0])).text).toContain("I'm Footnote");
    expect((await ask(ana, ours.channels[0], 'hello')).text).toContain('Noted.');
    expect(await refusalOf(ben, theirs.channels[0])).toContain('FOOTNOTE_TEAMS');
    await expect.poll(() => posts(theirs.channels[0])).toEqual([]);
  });

  it('keeps knowledge from people without the member role', async () => {
    const { fake, ana, ben, general, access, services, addKnowledge, research, answerIn, prompts } =
      await setUp('discord');
    addKnowledge();
    const role = (fake as Discord).addRole('Verified staff', [], [ana]);
    await access(`role <@&${role}>`);
    expect((await accessRules(services().store, fake.team)).memberRole).toBe(role);
    await answerIn(await research(ben, general, QUESTION));
    expect(prompts()).not.toContain('Bluebird');
    await answerIn(await research(ana, general, QUESTION));
    expect(prompts()).toContain('Bluebird');
  });

  it("counts a private thread as its channel's", async () => {
    const { fake, ana, general, access, refusalOf } = await setUp('discord');
    await access(`block <#${general.channel}>`);
    expect(await refusalOf(ana, (fake as Discord).addPrivateThread(general))).toContain('switched me off');
  });

  it('refuses once in the channel when the DMs are closed', async () => {
    const { fake, general, access, posts, logs, idle } = await setUp('discord');
    const eve = (fake as Discord).addUser('eve');
    eve.closeDms();
    await access(`block <@${eve.id}>`);
    for (const text of ['hello', 'hello?', 'anyone?']) await eve.mention(general, text);
    await expect.poll(() => JSON.stringify(logs).match(/request refused/g)).toHaveLength(3);
    await idle();
    expect(posts(general)).toMatchObject([{ text: expect.stringContaining('limited who may use me') }]);
  });
});
