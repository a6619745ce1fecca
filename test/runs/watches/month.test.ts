import { describe, expect, it, onTestFinished } from 'vitest';
import { settingsFrom } from '../../../cli/settings.ts';
import { startBot } from '../../../cli/start-bot.ts';
import { budgetOf, tokensIn } from '../../../src/runs/budget.ts';
import { openServices } from '../../../src/runs/services.ts';
import { gate } from '../../fakes/agent.ts';
import { analyst } from '../../fakes/analyst.ts';
import { article } from '../../fakes/world.ts';
import { PLATFORMS } from '../../setup-team.ts';
import { POLAND, setUpWatching, TOPIC } from './setup.ts';

describe.each(PLATFORMS)('a watch on %s', (platform) => {
  it('runs through a month, with a restart, downtime and changes of the clock', async () => {
    const team = await setUpWatching(platform);
    const { ana, general, web, groq, clock, logs, answers, posts, passTo, turns } = team;
    const ranAt: string[] = [];
    const runs = () => logs.filter((line) => 'posted' in line).length;
    async function days(count: number) {
      for (let day = 0; day < count; day++) {
        ranAt.push(new Date((await team.watches())[0].due).toISOString().slice(5, 16));
        await turns();
      }
    }
    await team.privately(ana, () => ana.command(general, 'prefs', '', { timezone: 'Europe/Berlin' }));
    expect((await team.watch(ana)).text).toContain(
      `Watching “${TOPIC}”, daily at 09:00. Next run: Thu 11 Mar 2027, 09:00.`,
    );

    await passTo('2027-03-11T07:59Z');
    expect(runs()).toBe(0);
    await days(1);
    expect(answers(general)).toMatchObject([{ text: expect.stringMatching(/Now watching.*\[1\]/s), pinged: [ana.id] }]);
    expect(team.filesIn(general)).toHaveLength(1);

    // A copy and a retelling cost no token and show nothing, not even progress.
    const [shown, calls] = [posts(general).length, groq.requests.length];
    web.pages['/copy'] = web.pages['/germany'];
    await days(3);
    web.pages['/copy'] = article('Heat pumps', 'In 2024, European heat pump sales dropped 22 percent.');
    await days(3);
    expect([posts(general).length, groq.requests.length]).toEqual([shown, calls]);

    web.pages['/poland'] = POLAND;
    await days(3);
    expect(answers(general)).toHaveLength(2);
    expect(answers(general)[1]).toMatchObject({
      text: expect.stringMatching(/New.*Poland rose by 31%.*\[1\]/s),
      pinged: [ana.id],
    });
    expect(answers(general)[1].text).not.toContain('22%');

    // Four mornings go by while the bot is down.
    await team.restart(() => {
      web.pages['/outlook'] = String(web.pages['/outlook']).replace('9%', '4%');
      team.setClock('2027-03-24T15:00Z');
    });
    await team.settle();
    expect(runs()).toBe(11);
    expect(answers(general)[2].text).toContain('grow by 4%');

    // Summer time begins on the 28th.
    await days(5);
    expect(ranAt.slice(-3)).toEqual(['03-27T08:00', '03-28T07:00', '03-29T07:00']);

    // The system clock is set back to before this morning's run.
    await passTo('2027-03-29T05:00Z');
    await passTo('2027-03-29T07:30Z');
    expect(runs()).toBe(16);

    await days(12);
    expect(new Date(clock.now()).toISOString()).toContain('2027-04-10T07:00');
    expect([runs(), answers(general).length, team.progressIn(general).length]).toEqual([28, 3, 0]);
  }, 60_000);

  it('keeps its baseline through a search outage, and tells of that once', async () => {
    const { ana, general, web, search, answers, watch, turns } = await setUpWatching(platform);
    await watch(ana);
    await turns();
    search.failure = 'outage';
    web.pages['/outlook'] = String(web.pages['/outlook']).replace('9%', '4%');
    await turns(2);
    expect(answers(general)).toHaveLength(1);
    await turns(4);
    expect(answers(general).slice(1)).toMatchObject([
      { text: expect.stringMatching(/failed 3 times.*No search service/) },
    ]);
    search.failure = undefined;
    await turns();
    expect(answers(general)[2].text).toContain('grow by 4%');
  });

  it('posts once when it is cut off by a restart, and when the answer to its post is lost', async () => {
    const writer = gate(analyst());
    const team = await setUpWatching(platform, { script: analyst({ write: writer.held }) });
    await team.watch(team.ana);
    team.setClock('2027-03-11T10:00Z');
    await team.services().store.bell.ring();
    await writer.reached;
    team.fake.fail('post', '5xx-after');
    await team.restart(writer.open);
    await team.settle();
    expect(team.answers(team.general)).toHaveLength(1);
  });

  it('pauses with a message when its owner has left', async () => {
    const { ana, admin, general, fake, search, logs, answers, watch, list, turns } = await setUpWatching(platform);
    await watch(ana);
    await fake.removeUser(ana);
    await turns(2);
    expect(answers(general)).toMatchObject([{ text: expect.stringContaining('is paused because ana has left') }]);
    expect((await list(admin)).buttons).toEqual(['Resume 1', 'Delete 1']);
    expect(JSON.stringify(logs)).not.toContain('ana has left');
    expect(search.queries).toEqual([]);
  });

  it('pauses when its owner has left its private channel, and resumes only once they are back', async () => {
    const { ana, ben, fake, search, answers, watch, list, press, turns } = await setUpWatching(platform);
    const deals = fake.addChannel('deals', { private: true, members: [ana, ben] });
    await watch(ana, undefined, deals);
    fake.changeChannel(deals, { private: true, members: [ben] });
    await list(ana);
    await turns(2);
    expect(answers(deals)).toMatchObject([{ text: expect.stringContaining('is paused because ana has left') }]);
    expect(search.queries).toEqual([]);
    expect((await press(ana, await list(ana), 'Resume 1')).text).toContain('ana can no longer read');

    fake.changeChannel(deals, { private: true, members: [ana, ben] });
    await press(ana, await list(ana), 'Resume 1');
    await turns();
    expect(answers(deals)[1].text).toContain('Now watching');
  });

  it('pauses, and tells its owner alone, when it may no longer post', async () => {
    const { ana, general, fake, posts, watch, watches, turns } = await setUpWatching(platform);
    await watch(ana);
    fake.changeChannel(general, { botMayNot: ['post'] });
    await turns();
    expect([...ana.privateReplies(), ...posts(ana.dm)].at(-1)?.text).toContain('is paused because I may not post');
    expect(await watches()).toMatchObject([{ paused: expect.any(String) }]);
  });

  it('pauses when its channel is gone', async () => {
    const { ana, general, fake, posts, watch, turns } = await setUpWatching(platform);
    await watch(ana);
    fake.removeChannel(general);
    await turns(2);
    expect(posts(ana.dm)).toMatchObject([{ text: expect.stringContaining('paused because its channel is gone') }]);
  });
});

describe('a watch', () => {
  it('fires once with a second worker on the same store', async () => {
    const { ana, general, env, clock, groq, web, answers, watch, turns } = await setUpWatching('slack');
    const services = await openServices(settingsFrom(env), clock);
    const worker = await startBot(settingsFrom(env), services, { info() {}, warn() {}, error() {} }, 'worker');
    onTestFinished(() => worker.close().then(services.close));
    await watch(ana);
    await turns(2);
    web.pages['/poland'] = POLAND;
    await turns(2);
    expect(answers(general)).toHaveLength(2);
    expect(groq.requests.filter(({ schemaName }) => !schemaName)).toHaveLength(2);
  });

  it('runs once when summer time ends, and finds its way back from a clock that was years ahead', async () => {
    const { ana, logs, watch, watches, turns, passTo } = await setUpWatching('slack', {}, '2027-10-30T12:00Z');
    const due = async () => new Date((await watches())[0].due).toISOString();
    await watch(ana, `${TOPIC}, daily at 2:30am`);
    await turns();
    expect(await due()).toBe('2027-11-01T01:30:00.000Z');
    await passTo('2031-01-01T12:00Z');
    await passTo('2027-11-01T12:00Z');
    expect(await due()).toBe('2027-11-02T01:30:00.000Z');
    expect(logs.filter((line) => 'posted' in line)).toHaveLength(2);
  });

  it("spends its owner's budget, and waits when that is used up", async () => {
    const team = await setUpWatching('slack', { env: { FOOTNOTE_PERSON_TOKENS: '100' } }, '2027-03-10T00:30Z');
    const { ana, general, search, services, turns } = team;
    await team.watch(ana, `${TOPIC}, every 3 hours`);
    await turns();
    const place = { ...general, audience: { kind: 'public', outsiders: false } } as const;
    expect(tokensIn((await budgetOf({ author: ana, place }, services())).own)).toBeGreaterThan(100);
    const searched = search.queries.length;
    await turns(3);
    expect(team.answers(general)[1].text).toContain('daily cap');
    expect(search.queries).toHaveLength(searched);
  });

  it("stops reading the team's private hosts once a guest has joined", async () => {
    const { ana, general, fake, web, answers, watch, turns } = await setUpWatching('slack');
    await watch(ana);
    await turns();
    fake.changeChannel(general, { members: [ana, fake.addUser('gus', 'guest')] });
    web.pages['/poland'] = POLAND;
    const read = web.requests.length;
    await turns();
    expect([web.requests.length, answers(general).length]).toEqual([read, 1]);
  });

  it('follows a page whose address is its topic', async () => {
    const { ana, general, web, answers, watch, turns } = await setUpWatching('slack');
    await watch(ana, `${web.url}/outlook, daily at 9`);
    await turns(2);
    web.pages['/outlook'] = String(web.pages['/outlook']).replace('9%', '4%');
    await turns();
    expect(answers(general)).toHaveLength(2);
    expect(answers(general)[1].text).toContain('grow by 4%');
  });
});
