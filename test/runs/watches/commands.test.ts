import { describe, expect, it } from 'vitest';
import { route } from '../../../commands/route.ts';
import { countTokens } from '../../../src/model/tokens.ts';
import { localRequest, runLocally } from '../../../src/runs/run-locally.ts';
import { agentTask } from '../../../src/runs/tasks.ts';
import { baselines } from '../../../src/runs/watches/watches.ts';
import { call, lastResult, moves } from '../../fakes/agent.ts';
import { analyst } from '../../fakes/analyst.ts';
import { PLATFORMS } from '../../setup-team.ts';
import { setUpWatching, TOPIC } from './setup.ts';

const setWatch = call('watch', { topic: TOPIC, when: 'Mondays at 9am' });
const agent = (...all) => ({ script: analyst({ agent: moves(...all) }) });

describe.each(PLATFORMS)('managing watches on %s', (platform) => {
  it('names the time zone and where it comes from, and takes a new schedule for the same topic', async () => {
    const { ana, general, privately, watch, watches } = await setUpWatching(platform);
    const zone = { slack: 'Europe/Berlin, from your profile', discord: 'UTC, as I do not know yours' }[platform];
    expect((await watch(ana)).text).toContain(`${zone}. To change it, use /footnote prefs timezone:`);
    await privately(ana, () => ana.command(general, 'prefs', '', { timezone: 'Asia/Tokyo' }));
    expect((await watch(ana, `${TOPIC}, Mondays at 9`)).text).toContain('Asia/Tokyo, your preference');
    expect((await watch(ana, `${TOPIC}, Mondays`)).text).toContain('At what time?');
    expect(await watches()).toMatchObject([{ due: Date.parse('2027-03-15T00:00Z') }]);
  });

  it('pauses, resumes without catching up, and deletes', async () => {
    const { ana, admin, general, answers, watch, list, press, passTo, turns } = await setUpWatching(platform);
    await watch(ana);
    await press(ana, await list(ana), 'Pause 1');
    await passTo('2027-03-20T12:00Z');
    expect((await press(ana, await list(ana), 'Resume 1')).text).toContain('Sun 21 Mar 2027, 09:00');
    expect(answers(general)).toEqual([]);
    await turns();
    expect(answers(general)).toHaveLength(1);
    expect((await press(admin, await list(admin), 'Delete 1')).text).toContain('Deleted');
    expect((await list(ana)).text).toContain('No watches');
  });

  it('shows a watch only to those who can see its place, and buttons only to its owner and admins', async () => {
    const { ana, ben, admin, fake, watch, list } = await setUpWatching(platform);
    await watch(ana, 'the merger, daily at 9', fake.addChannel('deals', { private: true, members: [ana] }));
    await watch(ana, 'job offers, daily at 9', ana.dm);
    await watch(ana, 'lithium, daily at 9');
    const elsewhere = fake.addChannel('random');
    expect((await list(ana, elsewhere)).text).toMatch(/merger.*job offers.*lithium/s);
    const [bens, admins] = [await list(ben), await list(admin, elsewhere)];
    for (const { text } of [bens, admins]) expect(text.match(/merger|job offers|lithium/g)).toEqual(['lithium']);
    expect([bens.buttons, admins.buttons]).toEqual([[], ['Pause 1', 'Delete 1']]);
  });

  it('keeps to ten for a person, and lists them in pages', async () => {
    const { ana, watch, list, press } = await setUpWatching(platform);
    for (let number = 1; number <= 10; number++) await watch(ana, `topic ${number} ${'*_'.repeat(140)}, every 3 hours`);
    expect((await watch(ana)).text).toContain('You have 10 watches');
    expect((await press(ana, await list(ana), 'More')).text).toMatch(/topic 5.*topic 8/s);
  });

  it('posts in the preferred format, with buttons that work, and logs the id of the trace', async () => {
    const team = await setUpWatching(platform);
    const { ana, ben, general, logs, answers, filesIn, privately, until } = team;
    await privately(ana, () => ana.command(general, 'prefs', '', { format: 'html' }));
    await team.watch(ana);
    await team.turns();
    const [post] = answers(general);
    await ben.click(post, 'DOCX');
    await until(() => filesIn(general)[1]);
    expect(filesIn(general).map(({ name }) => name.split('.')[1])).toEqual(['html', 'docx']);

    await ben.click(post, 'How I got this');
    const trace = await until(() => [...ben.privateReplies().flatMap(({ files }) => files), ...filesIn(ben.dm)][0]);
    expect(logs).toContainEqual(expect.objectContaining({ posted: true, run: /-(\w+)\./.exec(trace.name)?.[1] }));
  });

  it('takes plain words', async () => {
    const { ana, general, ask, turns, answers } = await setUpWatching(platform, agent(setWatch, 'Done.'));
    expect((await ask(ana, general, 'keep an eye on heat pumps')).text).toContain('Next run: Mon 15 Mar 2027, 09:00');
    await turns();
    expect(answers(general)[0].text).toContain('Now watching');
  });

  it("waits for the asker's click once the model has read a page", async () => {
    const options = agent(call('web_search', { queries: [TOPIC] }), setWatch, 'Press the button.');
    const { ana, ben, general, ask, press, watches } = await setUpWatching(platform, options);
    const answer = await ask(ana, general, 'look up heat pumps');
    expect(answer.text).toContain(`to watch “${TOPIC}”, Mondays at 09:00`);
    expect((await press(ben, answer, 'Watch')).text).toContain('Only ana');
    expect(await watches()).toEqual([]);
    expect((await press(ana, answer, 'Watch')).text).toContain('Next run');
    expect((await watches()).map(({ at }) => at)).toEqual([general]);
  });

  it('forgets the watches of a person with everything else', async () => {
    const { ana, ben, general, services, privately, watch, watches, turns } = await setUpWatching(platform);
    await watch(ana);
    await turns();
    await watch(ben);
    const [{ id }] = await watches();
    const asked = await privately(ana, () => ana.command(general, 'forget', 'everything'));
    await privately(ana, () => ana.click(asked, 'Forget everything'));
    expect(await watches()).toMatchObject([{ owner: { id: ben.id } }]);
    expect(await baselines(services().store).get(id)).toBeUndefined();
  });
});

it('says that watches need the bot, in the terminal and the library, with a tool of few tokens', async () => {
  const { groq, services } = await setUpWatching('slack', agent(setWatch, lastResult));
  const request = localRequest(`/watch ${TOPIC}, daily at 9`);
  await expect(route({ kind: 'message', request, to: 'bot' }, services(), {} as never)).rejects.toThrow('need the bot');
  await runLocally(agentTask('watch heat pumps'), {}, services());
  expect(lastResult(groq.requests[1])).toContain('Watches need the bot');
  const offered = groq.requests[0].body.tools.find((tool) => tool.function.name === 'watch');
  expect(countTokens(JSON.stringify(offered.function))).toBeLessThanOrEqual(70);
});
