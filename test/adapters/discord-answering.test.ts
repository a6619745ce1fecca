import { describe, expect, it } from 'vitest';
import { MINUTE } from '../../src/core/clock.ts';
import { file, setUp } from '../fakes/discord/harness.ts';

describe('answering', () => {
  it('answers /research in place in a thread, a forum post, a DM and without thread permission', async () => {
    const { fake, ana, general, worker, hear, texts } = await setUp();
    const post = fake.addForumPost(fake.addChannel('ideas', { forum: true }), ana, 'First');
    await hear(post);
    for (const at of [
      fake.addPrivateThread(general),
      post,
      ana.dm,
      fake.addChannel('flat', { botMayNot: ['thread'] }),
    ]) {
      const place = await worker.openThread((await hear(ana.command(at, 'research', 'a*b'))).request, 'a*b');
      expect(place).toEqual({ ...at, audience: expect.anything() });
      await worker.post(place, { key: 'a', text: 'An answer' });
      expect(texts(at).slice(-2)).toEqual(['**a\\*b**', 'An answer']);
    }
  });

  it.each([
    [{ deny: ['post', 'postInThreads'] }, /#closed.*"Send Messages"/],
    [{ deny: ['view'] }, /"View Channel"/],
  ])('says privately why it cannot post, and leaves nothing behind', async (overwrite, hint) => {
    const { fake, ana, adapter, hear, texts } = await setUp();
    const closed = fake.addChannel('closed', { overwrites: { [fake.botId]: overwrite } });
    const { request } = await hear(ana.command(closed, 'research', 'heat pumps'));
    const error = await adapter.openThread(request, 'heat pumps').catch((error) => error);
    expect(error.outcome).toBe('refused');
    await adapter.replyPrivately(request, { text: error.message });
    expect(ana.privateReplies()).toMatchObject([{ text: expect.stringMatching(hint) }]);
    expect(texts(closed)).toEqual([]);
  });

  it('uses a thread in a read-only channel', async () => {
    const { fake, ana, adapter, hear } = await setUp();
    const news = fake.addChannel('news', { overwrites: { [fake.botId]: { deny: ['post'] } } });
    expect((await adapter.openThread((await hear(ana.mention(news, 'hi'))).request, 'hi')).thread).toBeDefined();
  });

  it('keeps the title when a private word follows it', async () => {
    const { ana, general, worker, hear, texts } = await setUp();
    const { request } = await hear(ana.command(general, 'research', 'pumps'));
    await worker.openThread(request, 'pumps');
    await worker.replyPrivately(request, { text: 'Psst' }, file);
    expect(texts(general)).toEqual(['**pumps**']);
    expect(ana.privateReplies()).toMatchObject([{ text: 'Psst', files: [{ name: 'message.txt' }] }]);
  });

  it('answers "Ask Footnote" under its message or in its thread, with no "thinking…" left', async () => {
    const { ana, ben, general, worker, hear } = await setUp();
    const sent = await ben.say(general, 'Sales doubled');
    expect(await worker.openThread((await hear(ana.askAbout(sent))).request, 'Sales')).toMatchObject(sent.thread);
    const inThread = await ben.say(sent.thread, 'Tripled');
    await hear(inThread);
    expect(await worker.openThread((await hear(ana.askAbout(inThread))).request, 'Sales')).toMatchObject(sent.thread);
    expect(ana.privateReplies().map(({ text }) => text)).toEqual([`I'll answer in <#${sent.id}>.`]);
  });

  it('opens one public thread for a private command', async () => {
    const { fake, clock, ana, general, adapter, worker, hear, texts } = await setUp();
    const { request } = await hear(ana.command(general, 'watch', 'pumps'));
    const thread = await adapter.openThread(request, 'pumps');
    clock.advance(10 * MINUTE);
    expect(await worker.openThread(request, 'pumps')).toEqual(thread);
    expect([texts(general), fake.threads(general).length]).toEqual([['**pumps**'], 1]);
  });

  it("outlives the interaction's token", async () => {
    const { fake, clock, ana, general, worker, hear, texts } = await setUp();
    const { request } = await hear(ana.command(general, 'research', 'pumps'));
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
    const { fake, ana, general, adapter, hear, texts } = await setUp();
    await adapter.post(general, { key: 'a', text: 'Working', buttons: [{ label: 'Stop', action: 'stop' }] });
    await adapter.replyPrivately((await hear(ana.click(fake.messages(general)[0], 'Stop'))).request, { text: 'No' });
    expect([texts(general), ana.privateReplies()[0].text]).toEqual([['Working'], 'No']);
  });

  it('ends "thinking…" when the work throws', async () => {
    const { ana, general, texts } = await setUp({}, () => Promise.reject(new Error('secret')));
    await ana.command(general, 'research', 'pumps');
    await expect.poll(() => texts(general)).toEqual([]);
    expect(ana.privateReplies()[0].text).toMatch(/^Something went wrong/);
  });

  it('names the cure for closed DMs, a locked thread and a missing permission', async () => {
    const { fake, ana, general, worker, hear } = await setUp();
    ana.closeDms();
    const { request } = await hear(ana.mention(general, 'memory'));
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
