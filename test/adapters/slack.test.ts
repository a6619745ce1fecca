import fc from 'fast-check';
import { afterEach, describe, expect, it } from 'vitest';
import { createSlackAdapter } from '../../adapters/slack/adapter.ts';
import { slackManifest } from '../../adapters/slack/manifest.ts';
import { splitMessage } from '../../src/chat/split.ts';
import { HOUR, MINUTE } from '../../src/core/clock.ts';
import { escapeLine, link } from '../../src/reports/markdown-text.ts';
import { fakeClock } from '../fakes/clock.ts';
import { serve } from '../fakes/server.ts';
import { startSlack } from '../fakes/slack/start.ts';
import { adapterContract } from './contract.ts';

const notes = { name: 'notes.txt', bytes: new TextEncoder().encode('Sales fell'), contentType: 'text/plain' };
const never = new AbortController().signal;

const settingsOf = ({ env }) => ({
  botToken: env.SLACK_BOT_TOKEN,
  appToken: env.SLACK_APP_TOKEN,
  apiUrl: env.SLACK_API_URL,
});

adapterContract('Slack', async () => {
  const fake = await startSlack();
  return { fake, adapter: await createSlackAdapter(settingsOf(fake)) };
});

let finish = async () => {};
afterEach(async () => {
  await finish();
  finish = async () => {};
});

async function setUp() {
  const clock = fakeClock();
  const fake = await startSlack({ clock });
  const [ana, ben] = [fake.addUser('ana'), fake.addUser('ben')];
  const general = fake.addChannel('general');
  const adapter = await createSlackAdapter(settingsOf(fake), clock);
  finish = async () => {
    await adapter.close();
    await fake.close();
    expect(fake.violations).toEqual([]);
  };
  const heard = [];
  await adapter.listen(async (incoming) => void heard.push(incoming));
  let posts = 0;
  return {
    ...{ clock, fake, adapter, ana, ben, general, heard },
    /** Another process, which has no socket and has heard nothing. */
    worker: () => createSlackAdapter(settingsOf(fake), clock),
    callsTo: (name) => fake.calls.filter(({ method }) => method === name),
    async hear(action) {
      heard.length = 0;
      await action();
      await expect.poll(() => heard.length, { interval: 5 }).toBeGreaterThan(0);
      return heard[0];
    },
    async show(text, more = {}) {
      await adapter.post(general, { key: `post-${posts++}`, text, ...more });
      return fake.messages(general).at(-1);
    },
    lastBlocks: () => JSON.parse(fake.calls.findLast(({ args }) => args.blocks).args.blocks),
  };
}

describe('connecting to Slack', () => {
  it.each([
    ['a wrong bot token', () => ({ botToken: 'xoxb-wrong' }), /^SLACK_BOT_TOKEN.*OAuth & Permissions\.$/],
    ['a wrong app token', () => ({ appToken: 'xapp-wrong' }), /^SLACK_APP_TOKEN.*connections:write\.$/],
    ['no bot token', () => ({ botToken: '' }), /^SLACK_BOT_TOKEN is missing/],
    ['no app token', () => ({ appToken: '' }), /^SLACK_APP_TOKEN is missing/],
    ['swapped tokens', (right) => ({ botToken: right.appToken, appToken: right.botToken }), /SLACK_BOT_TOKEN/],
    ['the bot token twice', (right) => ({ appToken: right.botToken }), /SLACK_APP_TOKEN/],
  ])('names the fix for %s', async (_, change, message) => {
    const { fake } = await setUp();
    const settings = { ...settingsOf(fake), ...change(settingsOf(fake)) };
    await expect(createSlackAdapter(settings).then((bot) => bot.listen(async () => {}))).rejects.toThrow(message);
  });

  it("shows nothing of a proxy's page that answers in Slack's place", async () => {
    const proxy = await serve(({ response }) => response.end('<html>Blocked: Bearer xoxb-secret</html>'));
    finish = proxy.close;
    const settings = { botToken: 'xoxb-secret', appToken: 'xapp-secret', apiUrl: `${proxy.url}/api/` };
    await expect(createSlackAdapter(settings, fakeClock())).rejects.toThrow(
      /^Slack did not answer\. Check the network/,
    );
  });

  it('is honest about an outage, and outlasts it', async () => {
    const { fake, adapter, ana, general, hear } = await setUp();
    fake.fail('connect', '5xx');
    fake.fail('connect', 'lost');
    fake.dropSocket();
    await expect.poll(() => adapter.connected()).toBe(false);
    expect((await hear(() => ana.mention(general, 'back?'))).request.text).toBe('back?');
    expect(adapter.connected()).toBe(true);
  });

  it('gives up on a socket that has gone silent', { timeout: 20_000 }, async () => {
    const { fake, ana, general, hear } = await setUp();
    fake.silenceSocket();
    expect((await hear(() => ana.mention(general, 'hello?'))).request.text).toBe('hello?');
  });

  it('moves to a new socket when Slack asks it to', async () => {
    const { fake, ana, general, hear } = await setUp();
    fake.refreshSocket();
    expect(await hear(() => ana.command(general, 'help'))).toMatchObject({ name: 'help' });
    expect(fake.openSockets()).toBe(1);
  });

  it('leaves no socket behind when closed in the middle of reconnecting', async () => {
    const { fake, adapter, callsTo } = await setUp();
    const release = fake.hold('connect');
    fake.dropSocket();
    await expect.poll(() => adapter.connected()).toBe(false);
    await adapter.close();
    release();
    await adapter.describeUser(fake.botId, fake.team);
    expect([fake.openSockets(), adapter.connected()]).toEqual([0, false]);
    expect(callsTo('apps.connections.open').length).toBeLessThanOrEqual(2);
  });

  it('acknowledges a command before it looks anything up', async () => {
    const { fake, ana, general, heard } = await setUp();
    const release = fake.hold('describe');
    await ana.command(general, 'research', 'heat pumps');
    expect(heard).toEqual([]);
    release();
    await expect.poll(() => heard).toHaveLength(1);
  });
});

describe('when to speak on Slack', () => {
  it.each([
    ['/fn-research', 'heat pumps', 'research', 'heat pumps'],
    ['/fn', 'remember for:team we ship\non Fridays', 'remember', 'for:team we ship\non Fridays'],
    ['/footnote', '', 'help', ''],
  ])('understands %s %j', async (command, typed, name, text) => {
    const { ana, general, hear } = await setUp();
    expect(await hear(() => ana.slash(general, command, typed))).toMatchObject({ name, request: { text } });
  });

  it('takes neither an announcement nor a word to a colleague as meant for it', async () => {
    const { ana, ben, general, hear } = await setUp();
    const { thread } = await ana.say(general, '@everyone the office is closed');
    expect(await hear(() => ana.say(thread, `<@${ben.id}> did you see?`))).toMatchObject({ to: 'other' });
    expect(await hear(() => ana.say(thread, '@here anyone?'))).toMatchObject({ to: 'other' });
  });

  it('ignores an edit of an old mention', async () => {
    const { clock, ana, general, hear, heard } = await setUp();
    const edited = { ts: String((clock.now() + 2 * HOUR) / 1000) };
    await hear(async () => {
      await ana.sendRaw(general, { text: '<@U0FOOTNOTE> old', edited });
      await ana.mention(general, 'new');
    });
    expect(heard[0].request.text).toBe('new');
  });

  it("keeps a thread's order when the first message takes longer to read", async () => {
    const { fake, ana, general, hear, heard } = await setUp();
    const { thread } = await ana.say(general, 'A thread');
    await hear(() => ana.say(thread, 'zero'));
    const release = fake.hold('describe');
    await ana.say(thread, `one <@${fake.addUser('cleo').id}>`);
    await ana.say(thread, 'two');
    release();
    await expect.poll(() => heard.map(({ request }) => request.text)).toEqual(['zero', 'one @cleo', 'two']);
  });

  it('tells messages apart that have the same timestamp in two channels', async () => {
    const { fake, ana, general, hear } = await setUp();
    const message = { text: '<@U0FOOTNOTE> hi', ts: '1800000000.000100' };
    const first = await hear(() => ana.sendRaw(general, message));
    const second = await hear(() => ana.sendRaw(fake.addChannel('sales'), message));
    expect(second.request.id).not.toBe(first.request.id);
  });

  it.each([false, true])('asks to be invited where it is not a member (private: %s)', async (isPrivate) => {
    const { fake, adapter, ana, hear } = await setUp();
    const sales = fake.addChannel('sales', { withoutBot: true, private: isPrivate });
    const { request } = await hear(() => ana.command(sales, 'research', 'heat pumps'));
    await expect(adapter.openThread(request, 'heat pumps')).rejects.toThrow('/invite @footnote');
    await adapter.replyPrivately(request, { text: 'Invite me' });
    expect(ana.privateReplies()).toMatchObject([{ text: 'Invite me' }]);

    fake.changeChannel(sales, { withoutBot: false });
    const again = await hear(() => ana.command(sales, 'research', 'heat pumps'));
    expect((await adapter.openThread(again.request, 'heat pumps')).thread).toBeDefined();
  });

  it('takes a command from a DM between two people to its own DM', async () => {
    const { fake, adapter, ana, hear } = await setUp();
    const { request } = await hear(() => ana.command(fake.addPeoplesDm(), 'research', 'heat pumps'));
    expect(await adapter.openThread(request, 'heat pumps')).toMatchObject({ ...ana.dm, audience: { kind: 'direct' } });
    expect(ana.privateReplies()[0].text).toContain('DM');
  });

  it.each(['lost', '5xx-after', '5xx'])('opens one thread when its first message is %s', async (fault) => {
    const { fake, adapter, ana, general, hear, worker } = await setUp();
    const { request } = await hear(() => ana.command(general, 'research', 'heat pumps'));
    fake.fail('post', fault);
    const thread = await adapter.openThread(request, 'heat pumps');
    expect(await (await worker()).openThread(request, 'heat pumps')).toEqual(thread);
    expect(fake.messages(general)).toMatchObject([{ text: 'heat pumps\n\nAsked by ana' }]);
  });

  it('answers "Ask Footnote" under the message that it is about', async () => {
    const { adapter, ana, ben, general, hear } = await setUp();
    const claim = await ben.say(general, 'Sales doubled');
    const { request } = await hear(() => ana.askAbout(claim));
    expect(await adapter.openThread(request, 'Is it true?')).toMatchObject(claim.thread);
  });
});

describe('what it reads on Slack', () => {
  it.each([
    ['<@U0FOOTNOTE> what did <@BEN> say', 'what did @ben say'],
    ['Hey <@U0FOOTNOTE>, R&amp;D &lt;b&gt; &amp;lt;', 'R&D <b> &lt;'],
    ['is this true, <@U0FOOTNOTE>?', 'is this true?'],
    ['what does <@U0FOOTNOTE> cost', 'what does @footnote cost'],
    ['<https://a.example/?x=1&amp;y=2|a.example>', 'https://a.example/?x=1&y=2'],
    ['<https://a.example/long/path|a.example/lo…>', 'https://a.example/long/path'],
    ['<https://a.example/report|report>', 'report (https://a.example/report)'],
    ['<https://evil.example/|bank.example>', 'bank.example (https://evil.example/)'],
    ['site:<http://europa.eu|europa.eu> <http://a.example/b|a.example/b>', 'site:europa.eu http://a.example/b'],
    ['<mailto:ana@example.com|ana@example.com>', 'ana@example.com'],
    ['<#GENERAL|> <#SECRET> <#C1|sales>', '#general #private-channel #sales'],
    ['<!here> <!subteam^S1|@ops> <!date^1^{date}|1 Jan> <@U404>', '@here @ops 1 Jan @U404'],
  ])('reads %s as %s', async (markup, words) => {
    const { fake, ana, ben, general, hear } = await setUp();
    const ids = {
      BEN: ben.id,
      GENERAL: general.channel,
      SECRET: fake.addChannel('layoffs', { private: true }).channel,
    };
    const text = markup.replace(/BEN|GENERAL|SECRET/g, (name) => ids[name]);
    expect((await hear(() => ana.sendRaw(ana.dm, { text }))).request.text).toBe(words);
  });

  it('gets back whatever was typed', async () => {
    const { ana, hear } = await setUp();
    const pieces = fc.constantFrom(
      '&',
      '<',
      '>',
      '|',
      '&amp;',
      '&lt;',
      '<!here>',
      '<#C1>',
      '$&',
      'a',
      ' b',
      '\n.',
      '🔥',
    );
    const typing = fc.array(pieces, { minLength: 1 }).map((parts) => parts.join('').trim());
    const survives = async (text) => void expect((await hear(() => ana.say(ana.dm, text))).request.text).toBe(text);
    await fc.assert(fc.asyncProperty(typing, survives), { seed: 1, numRuns: 40 });
  });

  const cell = (text) => ({ type: 'raw_text', text });
  const rich = (...elements) => ({ type: 'rich_text', elements: [{ type: 'rich_text_section', elements }] });
  const table = {
    type: 'table',
    rows: [
      [cell('Land'), cell('Sales')],
      [rich({ type: 'link', url: 'https://de.example/', text: 'DE|AT' }), { type: 'raw_number', value: 193 }],
      [cell('R&D <x>'), null],
    ],
  };
  const tableText = '| Land | Sales |\n| --- | --- |\n| DE\\|AT (https://de.example/) | 193 |\n| R&D <x> |  |';

  it.each([
    [
      "an alert's attachment",
      'bot',
      { attachments: [{ title: 'CPU high', text: 'on db&amp;1', fields: [{ title: 'Load', value: '97%' }] }] },
      'CPU high\non db&1\nLoad: 97%',
    ],
    [
      "an app's blocks",
      'bot',
      {
        text: 'New alert',
        blocks: [
          { type: 'header', text: { type: 'plain_text', text: 'Disk <full>' } },
          { type: 'section', fields: [{ type: 'mrkdwn', text: '<https://a.example/1|Runbook>' }] },
        ],
      },
      'Disk <full>\n\nRunbook (https://a.example/1)',
    ],
    [
      'a forward',
      'member',
      { text: 'Look', attachments: [{ is_share: true, author_name: 'Dana', text: 'Sales doubled' }] },
      'Look\n\nForwarded from Dana:\nSales doubled',
    ],
    [
      'a link preview',
      'member',
      { text: 'Look', attachments: [{ from_url: 'https://a.example/', title: 'Sales doubled' }] },
      'Look\n\nLink preview:\nSales doubled',
    ],
    ['a pasted table', 'member', { text: 'Look', attachments: [{ blocks: [table] }] }, `Look\n\n${tableText}`],
    [
      'a table among the blocks',
      'member',
      { text: 'Look', blocks: [rich({ type: 'text', text: 'Look' }), table] },
      `Look\n\n${tableText}`,
    ],
  ])("reads %s, with its author's name", async (_, kind, message, text) => {
    const { fake, adapter, general } = await setUp();
    const { thread } = await fake.addUser('cleo', kind).sendRaw(general, message);
    expect((await adapter.readThread(thread)).messages).toMatchObject([{ author: { name: 'cleo' }, text }]);
  });

  it('reads its own answer back whole, with its links and without its footer', async () => {
    const { adapter, general, ana } = await setUp();
    const text = `${'Sales fell. '.repeat(50)}\n\n3. one\n4. [two](https://a.example/)`;
    await adapter.post(ana.dm, { key: 'a', text, footer: '6 s' });
    const [message] = (await adapter.readThread(ana.dm)).messages;
    expect(message).toMatchObject({ ours: true, text: expect.stringMatching(/^(Sales fell\.\s+){50}3\. one\n/) });
    expect(message.text).toMatch(/4\. two \(https:\/\/a\.example\/\)$/);
    expect(await adapter.readThread(general)).toEqual({ messages: [] });
  });

  it('reads the first and the latest messages of a long thread', async () => {
    const { adapter, ana, general } = await setUp();
    const { thread } = await ana.say(general, 'first');
    await Promise.all(Array.from({ length: 450 }, (_, n) => ana.say(thread, `reply ${n}`)));
    const texts = (await adapter.readThread(thread)).messages.map(({ text }) => text);
    expect(texts).toEqual(['first', ...Array.from({ length: 100 }, (_, n) => `reply ${350 + n}`)]);
  });

  it('names the permission that it lacks for reading a thread', async () => {
    const { fake, adapter, ana, general } = await setUp();
    fake.scopes.delete('channels:history');
    const { thread } = await ana.say(general, 'Sales doubled');
    expect((await adapter.readThread(thread)).withheld).toContain('channels:history');
  });

  it('reads a file that came as a stub from a shared channel', async () => {
    const { fake, adapter, ana, hear } = await setUp();
    const { request } = await hear(() => ana.mention(fake.addChannel('partners', { shared: true }), 'read', [notes]));
    expect(request.files).toMatchObject([{ name: 'notes.txt', size: 10 }]);
    expect(await adapter.download(request.files[0], never)).toEqual(notes.bytes);
  });

  it('tells a sign-in page from an HTML file, and names the missing permission', async () => {
    const { fake, adapter, ana, hear } = await setUp();
    const page = { ...notes, name: 'page.html', contentType: 'text/html' };
    const [file] = (await hear(() => ana.say(ana.dm, 'read', [page]))).request.files;
    expect(await adapter.download(file, never)).toEqual(page.bytes);
    fake.downloads.signIn = true;
    await expect(adapter.download(file, never)).rejects.toThrow(/page\.html.*files:read/);
    fake.scopes.delete('files:read');
    await expect(adapter.download(file, never)).rejects.toThrow(/page\.html.*files:read/);
  });

  it('never takes the token to a file outside Slack', async () => {
    const { adapter, ana, hear } = await setUp();
    const visits = [];
    const drive = await serve(({ url, response }) => visits.push(url) && response.end());
    const [file] = (await hear(() => ana.say(ana.dm, 'read', [{ ...notes, external: drive.url }]))).request.files;
    await expect(adapter.download(file, never)).rejects.toThrow(/notes\.txt.*not stored in Slack/);
    await drive.close();
    expect(visits).toEqual([]);
  });
});

describe('what it writes on Slack', () => {
  const tableOf = (rows) => ['| Land | Sales |', '| --- | ---: |', ...rows].join('\n');

  it.each([
    '**bold** *italic* ~~gone~~ `code` [label](https://a.example/?x=1&y=2)',
    'About ~5 to ~7, a_b_c, 2 * 3 & <b> [1]',
    '1. one\n2. two',
    '> quoted\n> twice',
    '```\n<!channel> && *x*\n```',
  ])('shows %j as written', async (text) => {
    const { show } = await setUp();
    expect(await show(text)).toMatchObject({ text, pinged: [] });
  });

  it('goes on counting after a nested list', async () => {
    const { show } = await setUp();
    expect((await show('7. one\n   - [x] inner\n8. two')).text).toBe('7. one\n  - ☑ inner\n8. two');
  });

  it('makes a table a table, with its links, empty cells and alignment', async () => {
    const { show, lastBlocks } = await setUp();
    const seen = await show(tableOf(['| [DE](https://de.example/) | 193 |', '| FR |']));
    expect(seen.text).toBe('| **Land** | **Sales** |\n| [DE](https://de.example/) | 193 |\n| FR |   |');
    expect(lastBlocks()).toMatchObject([{ type: 'table', column_settings: [{ align: 'left' }, { align: 'right' }] }]);
  });

  it('lines up as text the tables that Slack will not take', async () => {
    const { show, lastBlocks } = await setUp();
    expect((await show(`${tableOf(['| DE | 193 |'])}\n\n${tableOf(['| FR | 546 |'])}`)).text).toContain('FR    546');
    expect(lastBlocks().map(({ type }) => type)).toEqual(['table', 'rich_text']);
    expect((await show(tableOf(Array.from({ length: 150 }, (_, n) => `| L${n} | 1 |`)))).text).toContain('L149  1');
  });

  it('sends as plain text what is too much for blocks', async () => {
    const { show } = await setUp();
    const text = Array.from({ length: 300 }, (_, n) => `https://a.example/page${n}`).join(' ');
    expect((await show(text)).text.replaceAll('\n', '')).toBe(text);
  });

  it('links a source whatever its title and address hold, and only to the web', async () => {
    const { show, lastBlocks } = await setUp();
    await show(`${link(escapeLine('A > B]\n| C'), 'https://a.example/x_(y)|z')} [run](javascript:alert(1))`);
    expect(lastBlocks()[0].elements[0].elements.filter(({ type }) => type === 'link')).toEqual([
      { type: 'link', text: 'A > B] | C', url: 'https://a.example/x_%28y%29|z' },
    ]);
  });

  it('puts words, not Markdown, in the notification', async () => {
    const { show, ana, callsTo } = await setUp();
    await show('**Sales** fell at [R&D](https://a.example/).\n\n- twice', { notify: ana.id });
    expect(callsTo('chat.postMessage')[0].args.text).toBe(`<@${ana.id}> Sales fell at R&amp;D. twice`);
  });

  it('loses no line of 30,000 characters with a long code block', async () => {
    const { adapter, fake, general, show } = await setUp();
    const lines = Array.from({ length: 600 }, (_, n) => `line ${n} 🔥 ${'x'.repeat(40)}`);
    const text = `\`\`\`js\n${lines.slice(0, 300).join('\n')}\n\`\`\`\n\n${lines.slice(300).join('\n\n')}`;
    for (const part of splitMessage(text, adapter.limits)) await show(part);
    expect(fake.messages(general).flatMap((seen) => seen.text.match(/^line.*/gm))).toEqual(lines);
  });

  it('turns any Markdown into blocks that Slack takes, and that ping nobody', async () => {
    const { show, ben } = await setUp();
    const pieces = fc.constantFrom(
      ...['\n', '\n\n', ' ', '  ', '- ', '0. ', '> ', '# ', '```', '`', '**', '_', '---', '|', '|-|\n', '- [ ] ', '\\'],
      ...['[](', '![a](', 'https://a.example/', ')', '[^1]', ': ', '<br>', '<!channel>', `<@${ben.id}>`, '&lt;', '🔥'],
    );
    const markdown = fc.array(pieces, { maxLength: 30, size: 'max' }).map((parts) => parts.join(''));
    const isQuiet = async (text) => void expect((await show(text)).pinged).toEqual([]);
    await fc.assert(fc.asyncProperty(markdown, isQuiet), { seed: 1, numRuns: 150 });
  });

  it('gets a burst of posts through the rate limit, each once', async () => {
    const { fake, adapter, general, callsTo } = await setUp();
    await Promise.all(Array.from({ length: 25 }, (_, n) => adapter.post(general, { key: `${n}`, text: `Post ${n}` })));
    expect(new Set(fake.messages(general).map(({ text }) => text)).size).toBe(25);
    expect(fake.messages(general)).toHaveLength(25);
    expect(callsTo('chat.postMessage').map(({ status }) => status)).toContain(429);
  });

  it('never repeats a post on its own', async () => {
    const { fake, show, callsTo } = await setUp();
    fake.fail('post', '5xx-after');
    await expect(show('An answer')).rejects.toMatchObject({ outcome: 'unknown' });
    expect(callsTo('chat.postMessage')).toHaveLength(1);
  });

  it('finds a post and a file that another process sent, but not a twin under another key', async () => {
    const { adapter, clock, general, worker } = await setUp();
    const [message, file, since] = [{ key: 'a', text: 'One' }, { key: 'b', ...notes }, clock.now()];
    const ids = [await adapter.post(general, message), await adapter.upload(general, file)];
    const other = await worker();
    expect([await other.find(general, message, since), await other.find(general, file, since)]).toEqual(ids);
    expect(await adapter.find(general, { ...file, key: 'c' }, since)).toBeUndefined();
  });

  it('still answers privately once the handle of a command has expired', async () => {
    const { fake, adapter, clock, ana, general, hear } = await setUp();
    const here = await hear(() => ana.command(general, 'help'));
    const there = await hear(() => ana.command(fake.addChannel('sales', { withoutBot: true }), 'help'));
    clock.advance(HOUR);
    await adapter.replyPrivately(here.request, { text: 'Here' });
    await adapter.replyPrivately(there.request, { text: 'There' });
    expect(ana.privateReplies()).toMatchObject([{ text: 'Here', at: general }]);
    expect(fake.messages(ana.dm)).toMatchObject([{ text: 'There' }]);
  });

  it('hears a click on a private reply in a thread, and answers it there', async () => {
    const { adapter, ana, general, hear } = await setUp();
    const { thread } = await ana.say(general, 'A thread');
    const { request } = await hear(() => ana.say(thread, 'remember this'));
    await adapter.replyPrivately(request, { text: 'Sure?', buttons: [{ label: 'Yes', action: 'save' }] });
    const click = await hear(() => ana.click(ana.privateReplies()[0], 'Yes'));
    expect(click).toMatchObject({ action: 'save', request: { place: thread } });
    await adapter.replyPrivately(click.request, { text: 'Saved' });
    expect(ana.privateReplies().at(-1)).toMatchObject({ text: 'Saved', at: thread });
  });
});

describe('who can read a place on Slack', () => {
  it('knows guests, other organisations and their DMs', async () => {
    const { fake, adapter, ana } = await setUp();
    const guest = fake.addUser('gil', 'guest');
    const audiences = [
      [fake.addChannel('a', { private: true, members: [ana] }), { kind: 'private', outsiders: false }],
      [fake.addChannel('b', { members: [ana, guest] }), { kind: 'public', outsiders: true }],
      [fake.addChannel('c', { shared: true, private: true }), { kind: 'private', outsiders: true }],
      [fake.addChannel('d', { members: [fake.addUser('olga', 'outsider')] }), { kind: 'public', outsiders: true }],
      [ana.dm, { kind: 'direct', outsiders: false }],
      [guest.dm, { kind: 'direct', outsiders: true }],
    ];
    for (const [at, audience] of audiences) expect(await adapter.describePlace(at)).toEqual(audience);
    expect(await adapter.describeUser(guest.id, fake.team)).toMatchObject({
      standing: 'guest',
      timeZone: 'Europe/Berlin',
    });
  });

  it.each([
    ['a guest joins', ({ fake, general }) => fake.changeChannel(general, { members: [fake.addUser('gil', 'guest')] })],
    ['it is shared', ({ fake, general }) => fake.changeChannel(general, { shared: true })],
    ['a member is made a guest', ({ fake, ben }) => fake.changeUser(ben, 'guest')],
  ])('knows by the next command that %s', async (_, change) => {
    const world = await setUp();
    const { fake, ana, ben, general, hear } = world;
    fake.changeChannel(general, { members: [ana, ben] });
    const outsiders = async () => (await hear(() => ana.command(general, 'help'))).request.place.audience.outsiders;
    expect(await outsiders()).toBe(false);
    await change(world);
    expect(await outsiders()).toBe(true);
  });

  it('finds the one guest among 1,000 members in a few calls', async () => {
    const { fake, adapter, callsTo } = await setUp();
    const members = Array.from({ length: 1000 }, (_, n) => fake.addUser(`user${n}`, n === 999 ? 'guest' : 'member'));
    expect((await adapter.describePlace(fake.addChannel('all', { members }))).outsiders).toBe(true);
    expect((await adapter.describePlace(fake.addChannel('staff'))).outsiders).toBe(false);
    expect(callsTo('users.info')).toEqual([]);
  });

  it('remembers a channel briefly, and not at all without a socket', async () => {
    const { fake, adapter, clock, general, callsTo, worker } = await setUp();
    await adapter.describePlace(general);
    await adapter.describePlace(general);
    expect(callsTo('conversations.info')).toHaveLength(1);
    clock.advance(MINUTE);
    await adapter.describePlace(general);
    expect(callsTo('conversations.info')).toHaveLength(2);

    const other = await worker();
    await other.describePlace(general);
    fake.changeChannel(general, { private: true });
    expect((await other.describePlace(general)).kind).toBe('private');
  });

  it('assumes the worst of what it cannot look up, and still hears', async () => {
    const { fake, adapter, ana, general, hear } = await setUp();
    fake.scopes.delete('users:read');
    expect(await adapter.describePlace(general)).toEqual({ kind: 'public', outsiders: true });
    fake.fail('describe', '5xx', 50);
    const { request } = await hear(() => ana.mention(fake.addChannel('sales'), 'hello'));
    expect(request).toMatchObject({ text: 'hello', place: { audience: { kind: 'unknown', outsiders: true } } });
  });
});

describe("Slack's manifest", () => {
  it('offers /research, one command for the rest, and the message shortcut', () => {
    const question = { name: 'question', description: 'What to find out', required: true };
    const manifest = slackManifest([
      { name: 'research', description: 'Research a question', topLevel: true, text: question, options: [] },
      { name: 'help', description: 'Help', options: [] },
      { name: 'usage', description: 'Usage', options: [] },
    ]);
    expect(manifest).toMatchObject({
      features: {
        slash_commands: [
          { command: '/research', usage_hint: 'QUESTION', should_escape: true },
          { command: '/footnote', usage_hint: 'help | usage', should_escape: true },
        ],
        shortcuts: [{ name: 'Ask Footnote', type: 'message' }],
      },
      settings: { socket_mode_enabled: true, token_rotation_enabled: false },
    });
  });
});
