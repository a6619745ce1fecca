import fc from 'fast-check';
import { afterEach, describe, expect, it } from 'vitest';
import { createDiscordAdapter } from '../../adapters/discord/adapter.ts';
import { DAY, MINUTE, systemClock } from '../../src/core/clock.ts';
import { fakeClock } from '../fakes/clock.ts';
import { startDiscord } from '../fakes/discord/start.ts';
import { serve } from '../fakes/server.ts';
import { adapterContract } from './contract.ts';

const commands = [
  {
    name: 'research',
    description: 'Research a question',
    topLevel: true,
    text: { name: 'question', description: 'What to find out', required: true },
    options: [{ name: 'depth', description: 'How far to go', choices: ['quick', 'standard'] }],
  },
  { name: 'help', description: 'What Footnote can do', options: [] },
  {
    name: 'watch',
    description: 'Follow a topic',
    text: { name: 'topic', description: 'What to follow' },
    options: [{ name: 'every', description: 'How often', required: true }],
  },
];
const file = { name: 'message.txt', bytes: new TextEncoder().encode('A long paste') };
const never = new AbortController().signal;

const adapterOn = ({ env }, token = env.DISCORD_TOKEN) =>
  createDiscordAdapter({ token, apiUrl: env.DISCORD_API_URL }, commands);

adapterContract('Discord', async () => {
  const fake = await startDiscord({ clock: systemClock });
  return { fake, adapter: await adapterOn(fake) };
});

let finish = async () => {};
afterEach(async () => {
  await finish();
  finish = async () => {};
});

async function setUp(options = {}, work = async () => {}) {
  const clock = fakeClock();
  const fake = await startDiscord({ clock, ...options });
  const [ana, ben] = [fake.addUser('ana'), fake.addUser('ben')];
  const general = fake.addChannel('general');
  const [adapter, worker] = [await adapterOn(fake), await adapterOn(fake)];
  finish = async () => {
    await adapter.close();
    await fake.close();
    expect(fake.violations).toEqual([]);
  };
  const heard = [];
  await adapter.listen(async (incoming) => {
    heard.push(incoming);
    await work();
  });
  /** The first thing that the bot hears, once someone has acted. */
  async function after(action) {
    await action;
    await expect.poll(() => heard.length).toBeGreaterThan(0);
    return heard.shift();
  }
  const texts = (at) => fake.messages(at).map(({ text }) => text);
  return { clock, fake, ana, ben, general, adapter, worker, after, texts };
}

describe('connecting', () => {
  it('registers /research, /footnote and the message menu', async () => {
    const { fake, ana, general, after } = await setUp();
    expect(fake.commands.map(({ name }) => name)).toEqual(['research', 'footnote', 'Ask Footnote']);
    const incoming = await after(ana.command(general, 'watch', 'heat pumps', { every: 'week' }));
    expect([incoming.name, incoming.request.text, incoming.options]).toEqual([
      'watch',
      'heat pumps',
      { every: 'week' },
    ]);
  });

  it('names the setting when the token is wrong, every time', async () => {
    const { fake, ana } = await setUp();
    const adapter = await adapterOn(fake, 'wrong');
    await expect(adapter.listen(async () => {})).rejects.toThrow(/DISCORD_TOKEN.*Reset Token/);
    await expect(adapter.post(ana.dm, { key: 'a', text: 'Hi' })).rejects.toThrow(/DISCORD_TOKEN/);
    expect(adapter.connected()).toBe(false);
  });

  it('goes on without Message Content when the gateway refuses it', async () => {
    const { fake, ana, general, after } = await setUp({ messageContent: 'claimed' });
    expect(fake.violations.splice(0)).toEqual([expect.stringContaining('intent')]);
    expect((await after(ana.mention(general, 'hello'))).request.text).toBe('hello');
  });

  it('admits that the socket is down, and stays closed when closed meanwhile', async () => {
    const { fake, adapter, worker } = await setUp();
    fake.dropSocket();
    await expect.poll(adapter.connected, { interval: 1 }).toBe(false);
    await adapter.close();

    // A second bot's reconnection outlasts the moment at which the first would have come back.
    await worker.listen(async () => {});
    fake.dropSocket();
    await expect.poll(worker.connected, { interval: 1 }).toBe(false);
    await expect.poll(worker.connected).toBe(true);
    await worker.close();
    await expect.poll(fake.openSockets).toBe(0);
  });

  it('answers a mention with no look-ups while it is connected', async () => {
    const { fake, ana, general, adapter, after } = await setUp();
    fake.calls.length = 0;
    const thread = await adapter.openThread((await after(ana.mention(general, 'hi'))).request, 'hi');
    await adapter.post(thread, { key: 'a', text: 'Hello' });
    expect(fake.calls.filter(({ route }) => route.startsWith('GET'))).toEqual([]);
  });
});

describe('reading', () => {
  it("takes the bot's role as a mention, and not @everyone or another role", async () => {
    const { fake, ana, general, after } = await setUp();
    await ana.say(general, `@everyone <@&${fake.addRole('Sales')}> lunch`);
    expect(await after(ana.say(general, `<@&${fake.botRole}> hi`))).toMatchObject({
      to: 'bot',
      request: { text: 'hi' },
    });
  });

  it('knows a mention of someone else, or a reply to them, in a thread', async () => {
    const { ana, ben, general, after } = await setUp();
    const { thread } = await ben.say(general, 'Sales doubled');
    const sent = await ben.say(thread, `<@${ana.id}> look`);
    expect((await after(sent)).to).toBe('other');
    expect((await after(ana.reply(sent, 'really?'))).to).toBe('other');
  });

  it('turns markup into names, in messages and commands', async () => {
    const { fake, ana, ben, general, after } = await setUp();
    const typed = `<@${ben.id}> <@&${fake.addRole('Sales')}> <#${general.channel}> <:ok:12> <t:0:R> <https://a.example/?x&y> <@1>`;
    const shown = '@ben @Sales #general :ok: 1970-01-01T00:00:00.000Z https://a.example/?x&y @unknown';
    expect((await after(ana.mention(general, typed))).request.text).toBe(shown);
    expect((await after(ana.command(general, 'research', typed))).request.text).toBe(shown);
  });

  it("reads an alert's embed under a reply, and a forward", async () => {
    const { fake, ana, general, after } = await setUp();
    const embeds = [{ type: 'rich', title: 'Disk full', fields: [{ name: 'Host', value: 'db1' }] }];
    const alert = await fake.addUser('pager', 'bot').sayWith(general, '', { embeds });
    const { about } = (await after(ana.reply(alert, `<@${fake.botId}> why?`))).request;
    expect(about).toMatchObject({ author: { name: 'pager' }, text: 'Disk full\nHost: db1' });

    const message = { content: 'Sales doubled', embeds: [], attachments: [] };
    const forward = {
      message_snapshots: [{ message }],
      message_reference: { type: 1, channel_id: '1', message_id: '2' },
    };
    expect((await after(ana.sayWith(ana.dm, '', forward))).request.text).toBe('Forwarded:\nSales doubled');
  });

  it('downloads a file after its address has expired, in any process', async () => {
    const { clock, ana, general, adapter, worker, after } = await setUp();
    const [attachment] = (await after(ana.mention(general, '', [file]))).request.files;
    clock.advance(2 * DAY);
    expect(await adapter.download(attachment, never)).toEqual(file.bytes);
    expect(await worker.download(attachment, never)).toEqual(file.bytes);
  });

  it('downloads from no other host', async () => {
    const { ana, adapter, after } = await setUp();
    let visits = 0;
    const other = await serve(({ json }) => json(++visits));
    const attachments = [{ id: '1', filename: 'a.txt', size: 1, url: other.url }];
    const { files } = (await after(ana.sayWith(ana.dm, 'read', { attachments }))).request;
    await expect(adapter.download(files[0], never)).rejects.toThrow(/a\.txt.*not stored on Discord/);
    await other.close();
    expect(visits).toBe(0);
  });

  it('reads a long forum post from its first message', async () => {
    const { fake, ben, worker } = await setUp();
    const post = fake.addForumPost(fake.addChannel('ideas', { forum: true }), ben, 'First');
    for (let n = 1; n <= 120; n++) await ben.say(post, `Reply ${n}`);
    const texts = (await worker.readThread(post)).messages.map(({ text }) => text);
    expect([texts[0], texts[1], texts.at(-1)]).toEqual(['First', 'Reply 21', 'Reply 120']);
  });

  it('names the permission that hides history', async () => {
    const { fake, ben, worker } = await setUp();
    const { thread } = await ben.say(
      fake.addChannel('hr', { overwrites: { [fake.botId]: { deny: ['history'] } } }),
      'Hi',
    );
    await ben.say(thread, 'More');
    expect((await worker.readThread(thread)).withheld).toMatch(/#hr.*"Read Message History"/);
  });
});

describe('without Message Content', () => {
  it('says which switch shows what is hidden', async () => {
    const { fake, ana, ben, general, adapter, after } = await setUp({ messageContent: false });
    const withheld = expect.stringContaining('Message Content Intent');
    const claim = await ben.say(general, 'Sales doubled');
    await ben.say(claim.thread, 'Really');
    expect((await after(ana.mention(claim.thread, 'true?'))).request.text).toBe('true?');
    expect(await adapter.readThread(claim.thread)).toMatchObject({ messages: [{ text: 'true?' }], withheld });
    expect(await after(ana.reply(claim, `<@${fake.botId}> true?`))).toMatchObject({ withheld });
    expect(await after(ana.say(general, `<@&${fake.botRole}> hi`))).toMatchObject({ to: 'bot', withheld });
  });

  it('still reads the message and the file of "Ask Footnote"', async () => {
    const { ana, ben, general, adapter, after } = await setUp({ messageContent: false });
    const { about } = (await after(ana.askAbout(await ben.say(general, 'See this', [file])))).request;
    expect(about.text).toBe('See this');
    expect(await adapter.download(about.files[0], never)).toEqual(file.bytes);
  });
});

describe('answering', () => {
  it('answers /research in place in a thread, a forum post, a DM and without thread permission', async () => {
    const { fake, ana, general, worker, after, texts } = await setUp();
    const post = fake.addForumPost(fake.addChannel('ideas', { forum: true }), ana, 'First');
    await after(post);
    for (const at of [
      fake.addPrivateThread(general),
      post,
      ana.dm,
      fake.addChannel('flat', { botMayNot: ['thread'] }),
    ]) {
      const place = await worker.openThread((await after(ana.command(at, 'research', 'a*b'))).request, 'a*b');
      expect(place).toEqual({ ...at, audience: expect.anything() });
      await worker.post(place, { key: 'a', text: 'An answer' });
      expect(texts(at).slice(-2)).toEqual(['**a\\*b**', 'An answer']);
    }
  });

  it.each([
    [{ deny: ['post', 'postInThreads'] }, /#closed.*"Send Messages"/],
    [{ deny: ['view'] }, /"View Channel"/],
  ])('says privately why it cannot post, and leaves nothing behind', async (overwrite, hint) => {
    const { fake, ana, adapter, after, texts } = await setUp();
    const closed = fake.addChannel('closed', { overwrites: { [fake.botId]: overwrite } });
    const { request } = await after(ana.command(closed, 'research', 'heat pumps'));
    const error = await adapter.openThread(request, 'heat pumps').catch((error) => error);
    expect(error.outcome).toBe('refused');
    await adapter.replyPrivately(request, { text: error.message });
    expect(ana.privateReplies()).toMatchObject([{ text: expect.stringMatching(hint) }]);
    expect(texts(closed)).toEqual([]);
  });

  it('uses a thread in a read-only channel', async () => {
    const { fake, ana, adapter, after } = await setUp();
    const news = fake.addChannel('news', { overwrites: { [fake.botId]: { deny: ['post'] } } });
    expect((await adapter.openThread((await after(ana.mention(news, 'hi'))).request, 'hi')).thread).toBeDefined();
  });

  it('keeps the title when a private word follows it', async () => {
    const { ana, general, worker, after, texts } = await setUp();
    const { request } = await after(ana.command(general, 'research', 'pumps'));
    await worker.openThread(request, 'pumps');
    await worker.replyPrivately(request, { text: 'Psst' }, file);
    expect(texts(general)).toEqual(['**pumps**']);
    expect(ana.privateReplies()).toMatchObject([{ text: 'Psst', files: [{ name: 'message.txt' }] }]);
  });

  it('answers "Ask Footnote" under its message or in its thread, with no "thinking…" left', async () => {
    const { ana, ben, general, worker, after } = await setUp();
    const sent = await ben.say(general, 'Sales doubled');
    expect(await worker.openThread((await after(ana.askAbout(sent))).request, 'Sales')).toMatchObject(sent.thread);
    const inThread = await ben.say(sent.thread, 'Tripled');
    await after(inThread);
    expect(await worker.openThread((await after(ana.askAbout(inThread))).request, 'Sales')).toMatchObject(sent.thread);
    expect(ana.privateReplies().map(({ text }) => text)).toEqual([`I'll answer in <#${sent.id}>.`]);
  });

  it('opens one public thread for a private command', async () => {
    const { fake, clock, ana, general, adapter, worker, after, texts } = await setUp();
    const { request } = await after(ana.command(general, 'watch', 'pumps'));
    const thread = await adapter.openThread(request, 'pumps');
    clock.advance(10 * MINUTE);
    expect(await worker.openThread(request, 'pumps')).toEqual(thread);
    expect([texts(general), fake.threads(general).length]).toEqual([['**pumps**'], 1]);
  });

  it("outlives the interaction's token", async () => {
    const { fake, clock, ana, general, worker, after, texts } = await setUp();
    const { request } = await after(ana.command(general, 'research', 'pumps'));
    const thread = await worker.openThread(request, 'pumps');
    clock.advance(20 * MINUTE);
    await worker.edit(thread, await worker.post(thread, { key: 'a', text: 'Working' }), { text: 'Done' });
    expect([texts(thread), fake.violations]).toEqual([['Done'], []]);

    expect(await worker.openThread(request, 'pumps')).toEqual(thread);
    await worker.replyPrivately(request, { text: 'Psst' });
    expect(texts(ana.dm)).toEqual(['Psst']);
    for (const violation of fake.violations.splice(0)) expect(violation).toContain('expired token');
  });

  it('answers a click privately, and leaves the clicked message alone', async () => {
    const { fake, ana, general, adapter, after, texts } = await setUp();
    await adapter.post(general, { key: 'a', text: 'Working', buttons: [{ label: 'Stop', action: 'stop' }] });
    await adapter.replyPrivately((await after(ana.click(fake.messages(general)[0], 'Stop'))).request, { text: 'No' });
    expect([texts(general), ana.privateReplies()[0].text]).toEqual([['Working'], 'No']);
  });

  it('ends "thinking…" when the work throws', async () => {
    const { ana, general, texts } = await setUp({}, () => Promise.reject(new Error('secret')));
    await ana.command(general, 'research', 'pumps');
    await expect.poll(() => texts(general)).toEqual([]);
    expect(ana.privateReplies()[0].text).toMatch(/^Something went wrong/);
  });

  it('names the cure for closed DMs, a locked thread and a missing permission', async () => {
    const { fake, ana, general, worker, after } = await setUp();
    ana.closeDms();
    const { request } = await after(ana.mention(general, 'memory'));
    await expect(worker.replyPrivately(request, { text: 'Facts' })).rejects.toThrow(/privacy settings/);
    const thread = await worker.openThread(request, 'memory');
    fake.changeThread(thread, { locked: true });
    await expect(worker.post(thread, { key: 'a', text: 'Hi' })).rejects.toThrow(/unlock/);
    await expect(
      worker.upload(fake.addChannel('sales', { botMayNot: ['attach'] }), { key: 'b', ...file }),
    ).rejects.toThrow('I can\'t attach files in #sales. Ask an admin to give Footnote the "Attach Files" permission.');
  });

  it('edits in a thread that has been archived', async () => {
    const { fake, general, worker, texts } = await setUp();
    const thread = fake.addPrivateThread(general);
    const id = await worker.post(thread, { key: 'a', text: 'Working' });
    fake.changeThread(thread, { archived: true });
    await worker.edit(thread, id, { text: 'Done' });
    expect(texts(thread)).toEqual(['Done']);
  });
});

describe('posting once', () => {
  it('sends one message for one key, from any process', async () => {
    const { general, adapter, worker, texts } = await setUp();
    const message = { key: 'a', text: 'An answer' };
    expect(await worker.post(general, message)).toBe(await adapter.post(general, message));
    expect(texts(general)).toEqual(['An answer']);
  });

  it('finds a post and a file after the nonce has lapsed and the channel has moved on', async () => {
    const { clock, ana, ben, general, adapter, worker } = await setUp();
    const since = clock.now();
    const message = { key: 'a', text: '# Title\n', footer: '2 s', notify: ana.id };
    const report = { key: 'b', ...file, name: 'my report.md' };
    const ids = [await adapter.post(general, message), await adapter.upload(general, report)];
    clock.advance(DAY);
    for (let n = 0; n < 250; n++) await ben.say(general, 'chatter');
    expect([await worker.find(general, message, since), await worker.find(general, report, since)]).toEqual(ids);
    expect(await worker.find(general, message, clock.now())).toBeUndefined();
  });

  it('does not mistake the same words under another key', async () => {
    const { clock, general, adapter } = await setUp();
    await adapter.post(general, { key: 'a', text: 'Same' });
    expect(await adapter.find(general, { key: 'b', text: 'Same' }, clock.now())).toBeUndefined();
  });

  it("keeps within a channel's rate limit", async () => {
    const { general, adapter, texts } = await setUp();
    await Promise.all(Array.from({ length: 18 }, (_, n) => adapter.post(general, { key: `${n}`, text: `${n}` })));
    expect(texts(general)).toHaveLength(18);
  });
});

describe('formatting', () => {
  it.each([
    ['#### Deep\n\n---', '### Deep\n\n───'],
    ['[a \\] b\nc](<https://a.example/x_(y)>)', '[a ) b c](https://a.example/x_%28y%29)'],
    ['[\\[1\\]](https://a.example) ![Chart](https://b.example)', '[[1]](https://a.example) [Chart](https://b.example)'],
    ['[https://a.example](https://a.example)', '<https://a.example>'],
    ['```\n#### [a](b(c))\n```', '```\n#### [a](b(c))\n```'],
  ])('writes %j as Discord can show it', async (text, shown) => {
    const { general, worker, texts } = await setUp();
    await worker.post(general, { key: 'a', text });
    expect(texts(general)).toEqual([shown]);
  });

  it('keeps a heading clear of the ping, and the footer small and plain', async () => {
    const { ana, general, worker, texts } = await setUp();
    await worker.post(general, { key: 'a', text: '# Title', footer: '2 * 3\ns', notify: ana.id });
    expect(texts(general)).toEqual([`<@${ana.id}>\n# Title\n-# 2 \\* 3 s`]);
  });
});

describe('who can see', () => {
  const seesAll = (here, there, team) =>
    (there.allowed.includes(team) || here.allowed.every((id) => there.allowed.includes(id))) &&
    there.denied.every((id) => here.denied.includes(id));

  it('gives channels of a gated server one audience, and a private thread a narrower one', async () => {
    const { fake, general, adapter, worker } = await setUp();
    const role = fake.addRole('Verified', ['view']);
    fake.gate();
    const gated = { kind: 'private', outsiders: false, viewers: { allowed: [role], denied: [] } };
    await expect.poll(() => adapter.describePlace(general)).toEqual(gated);
    const { viewers } = await worker.describePlace(fake.addPrivateThread(general));
    expect([seesAll(viewers, gated.viewers, fake.team), seesAll(gated.viewers, viewers, fake.team)]).toEqual([
      true,
      false,
    ]);
  });

  it('does not describe a channel that is hidden from it', async () => {
    const { fake, general, adapter, worker } = await setUp();
    fake.changeChannel(general, { overwrites: { [fake.team]: { deny: ['view'] } } });
    await expect.poll(async () => (await adapter.describePlace(general)).kind).toBe('unknown');
    expect((await worker.describePlace(general)).kind).toBe('unknown');
  });

  it('judges standing in each server apart', async () => {
    const { fake, ana, ben, worker } = await setUp();
    const other = fake.addServer('Hooli');
    other.join(ana);
    other.addRole('Boss', ['administrator'], [ana]);
    const standing = async (user, { team }) => (await worker.describeUser(user.id, team)).standing;
    expect([await standing(ana, fake), await standing(ana, other), await standing(ben, other)]).toEqual([
      'member',
      'admin',
      'outsider',
    ]);
  });

  it('never lets a comparison of viewers overlook someone', async () => {
    const { fake, adapter } = await setUp();
    const people = Array.from({ length: 8 }, (_, n) => fake.addUser(`user${n}`, 'outsider'));
    const rule = fc.constantFrom({}, {}, { allow: ['view'] }, { deny: ['view'] });
    const channel = fc.tuple(rule, rule, rule, rule, rule);
    const servers = fc.tuple(fc.boolean(), fc.tuple(fc.boolean(), fc.boolean(), fc.boolean()));

    for (const [seed, [gated, views]] of fc.sample(servers, { seed: 1, numRuns: 8 }).entries()) {
      const server = fake.addServer('Random');
      for (const person of people) server.join(person);
      if (gated) server.gate();
      const holders = (bit) => people.filter((_, n) => n & (1 << bit));
      const roles = views.map((view, bit) => server.addRole('Role', view ? ['view'] : [], holders(bit)));
      const ids = [server.team, ...roles, people[3].id];
      const places = [];
      for (const rules of fc.sample(channel, { seed, numRuns: 40 })) {
        const overwrites = Object.fromEntries(ids.map((id, n) => [id, rules[n]]));
        const at = server.addChannel('c', { overwrites: { ...overwrites, [fake.botId]: { allow: ['view'] } } });
        places.push({ ...(await adapter.describePlace(at)), who: people.filter((person) => fake.canView(person, at)) });
      }
      const leaks = places.flatMap((here) =>
        places
          .filter((there) => there.kind === 'public' || seesAll(here.viewers, there.viewers, server.team))
          .filter((there) => here.who.some((person) => !there.who.includes(person))),
      );
      expect(leaks).toEqual([]);
    }
  });
});
