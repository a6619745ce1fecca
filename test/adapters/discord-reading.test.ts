import { describe, expect, it } from 'vitest';
import { DAY } from '../../src/core/clock.ts';
import { file, never, setUp } from '../fakes/discord/harness.ts';
import { serve } from '../fakes/server.ts';

describe('reading', () => {
  it("takes the bot's role as a mention, and not @everyone or another role", async () => {
    const { fake, ana, general, hear } = await setUp();
    await ana.say(general, `@everyone <@&${fake.addRole('Sales')}> lunch`);
    expect(await hear(ana.say(general, `<@&${fake.botRole}> hi`))).toMatchObject({
      to: 'bot',
      request: { text: 'hi' },
    });
  });

  it('knows a mention of someone else, or a reply to them, in a thread', async () => {
    const { ana, ben, general, hear } = await setUp();
    const { thread } = await ben.say(general, 'Sales doubled');
    const sent = await ben.say(thread, `<@${ana.id}> look`);
    expect((await hear(sent)).to).toBe('other');
    expect((await hear(ana.reply(sent, 'really?'))).to).toBe('other');
  });

  it('turns markup into names, in messages and commands', async () => {
    const { fake, ana, ben, general, hear } = await setUp();
    const typed = `<@${ben.id}> <@&${fake.addRole('Sales')}> <#${general.channel}> <:ok:12> <t:0:R> <https://a.example/?x&y> <@1>`;
    const shown = '@ben @Sales #general :ok: 1970-01-01T00:00:00.000Z https://a.example/?x&y @unknown';
    expect((await hear(ana.mention(general, typed))).request.text).toBe(shown);
    expect((await hear(ana.command(general, 'research', typed))).request.text).toBe(shown);
  });

  it("reads an alert's embed under a reply, and a forward", async () => {
    const { fake, ana, general, hear } = await setUp();
    const embeds = [{ type: 'rich', title: 'Disk full', fields: [{ name: 'Host', value: 'db1' }] }];
    const alert = await fake.addUser('pager', 'bot').sayWith(general, '', { embeds });
    const { about } = (await hear(ana.reply(alert, `<@${fake.botId}> why?`))).request;
    expect(about).toMatchObject({ author: { name: 'pager' }, text: 'Disk full\nHost: db1' });

    const message = { content: 'Sales doubled', embeds: [], attachments: [] };
    const forward = {
      message_snapshots: [{ message }],
      message_reference: { type: 1, channel_id: '1', message_id: '2' },
    };
    expect((await hear(ana.sayWith(ana.dm, '', forward))).request.text).toBe('Forwarded:\nSales doubled');
  });

  it('downloads a file after its address has expired, in any process', async () => {
    const { clock, ana, general, adapter, worker, hear } = await setUp();
    const [attachment] = (await hear(ana.mention(general, '', [file]))).request.files;
    clock.advance(2 * DAY);
    expect(await adapter.download(attachment, never)).toEqual(file.bytes);
    expect(await worker.download(attachment, never)).toEqual(file.bytes);
  });

  it('downloads from no other host', async () => {
    const { ana, adapter, hear } = await setUp();
    let visits = 0;
    const other = await serve(({ json }) => json(++visits));
    const attachments = [{ id: '1', filename: 'a.txt', size: 1, url: other.url }];
    const { files } = (await hear(ana.sayWith(ana.dm, 'read', { attachments }))).request;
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
    const { fake, ana, ben, general, adapter, hear } = await setUp({ messageContent: false });
    const withheld = expect.stringContaining('Message Content Intent');
    const claim = await ben.say(general, 'Sales doubled');
    await ben.say(claim.thread, 'Really');
    expect((await hear(ana.mention(claim.thread, 'true?'))).request.text).toBe('true?');
    expect(await adapter.readThread(claim.thread)).toMatchObject({ messages: [{ text: 'true?' }], withheld });
    expect(await hear(ana.reply(claim, `<@${fake.botId}> true?`))).toMatchObject({ withheld });
    expect(await hear(ana.say(general, `<@&${fake.botRole}> hi`))).toMatchObject({ to: 'bot', withheld });
  });

  it('still reads the message and the file of "Ask Footnote"', async () => {
    const { ana, ben, general, adapter, hear } = await setUp({ messageContent: false });
    const { about } = (await hear(ana.askAbout(await ben.say(general, 'See this', [file])))).request;
    expect(about.text).toBe('See this');
    expect(await adapter.download(about.files[0], never)).toEqual(file.bytes);
  });
});
