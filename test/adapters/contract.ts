import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import type { Adapter, Incoming } from '../../src/chat/adapter.ts';
import type { Address } from '../../src/core/place.ts';
import type { FakePlatform, FakeUser } from '../fakes/platform.ts';

const report = { name: 'report.md', bytes: new TextEncoder().encode('# Wärmepumpen\n'), contentType: 'text/markdown' };
const decode = (bytes?: Uint8Array) => new TextDecoder().decode(bytes);

/** What every chat adapter promises. `setUp` gives a fresh fake, and an adapter on it that is not yet listening. */
export function adapterContract(name: string, setUp: () => Promise<{ fake: FakePlatform; adapter: Adapter }>) {
  describe(`${name} keeps the adapter contract`, () => {
    let fake: FakePlatform;
    let adapter: Adapter;
    let ana: FakeUser;
    let ben: FakeUser;
    let general: Address;
    let heard: Incoming[];
    let work: () => Promise<void>;

    beforeEach(async () => {
      ({ fake, adapter } = await setUp());
      ana = fake.addUser('ana');
      ben = fake.addUser('ben');
      general = fake.addChannel('general');
      heard = [];
      work = async () => {};
      await adapter.listen((incoming) => {
        heard.push(incoming);
        return work();
      });
    });

    afterEach(async () => {
      await adapter.close();
      await fake.close();
      expect(fake.violations).toEqual([]);
    });

    async function hear(kindOrText: string) {
      const find = () => heard.find(({ kind, request }) => kind === kindOrText || request.text === kindOrText);
      await expect.poll(find).toBeDefined();
      return find() as Incoming;
    }

    async function research(at = general) {
      await ana.command(at, 'research', 'heat pumps');
      return (await hear('command')).request;
    }

    const openThread = async () => adapter.openThread(await research(), 'heat pumps');
    const fromBot = (at: Address) => fake.messages(at).filter((message) => message.fromBot);
    const seenOnlyBy = (user: FakeUser) => [...user.privateReplies(), ...fromBot(user.dm)];

    describe('hearing', () => {
      it('delivers /research with its author, place and words', async () => {
        await ana.command(general, 'research', 'R&D at <Initech>', { depth: 'quick' });
        const incoming = await hear('command');
        expect(incoming).toMatchObject({
          name: 'research',
          request: {
            author: { id: ana.id, name: 'ana' },
            place: { ...general, audience: { kind: 'public', outsiders: false } },
          },
        });
        expect(JSON.stringify(incoming)).toContain('R&D at <Initech>');
        expect(JSON.stringify(incoming)).toMatch(/depth"?:"?quick/);
      });

      it('delivers /footnote help under its own name', async () => {
        await ana.command(general, 'help');
        expect(await hear('command')).toMatchObject({ name: 'help', request: { text: '' } });
      });

      it('acknowledges a command whose work never ends', async () => {
        work = () => new Promise(() => {});
        expect((await research()).author.id).toBe(ana.id);
      });

      it('goes on listening after the work throws', async () => {
        work = () => Promise.reject(new Error('broken'));
        await ana.mention(general, 'first');
        await ana.mention(general, 'second');
        expect(await hear('second')).toMatchObject({ to: 'bot' });
      });

      it('gives a mention one identity, however often it arrives', async () => {
        const sent = await ana.mention(general, 'is this true?');
        await sent.redeliver();
        await ana.mention(general, 'another');
        const another = await hear('another');
        const copies = heard.filter(({ request }) => request.text === 'is this true?');
        expect(new Set(copies.map(({ request }) => request.id)).size).toBe(1);
        for (const copy of copies) expect(copy).toMatchObject({ kind: 'message', to: 'bot' });
        expect(another.request.id).not.toBe(copies[0]?.request.id);
      });

      it('takes a direct message as meant for the bot, and answers it in line', async () => {
        await ana.say(ana.dm, 'hello');
        const incoming = await hear('hello');
        expect(incoming).toMatchObject({ to: 'bot', request: { place: { audience: { kind: 'direct' } } } });
        await adapter.post(await adapter.openThread(incoming.request, 'hello'), { key: 'a', text: 'Hi' });
        expect(fromBot(ana.dm).map(({ text }) => text)).toEqual(['Hi']);
      });

      it('hears neither bots, nor itself, nor talk outside threads', async () => {
        await fake.addUser('pager', 'bot').mention(general, 'from a bot');
        await ben.say(general, 'lunch?');
        await adapter.post(general, { key: 'a', text: 'from Footnote' });
        await ana.mention(general, 'last');
        await hear('last');
        expect(new Set(heard.map(({ request }) => request.text))).toEqual(new Set(['last']));
      });

      it('passes on talk in its thread as meant for anyone', async () => {
        const thread = await openThread();
        await adapter.post(thread, { key: 'a', text: 'An answer' });
        await ana.say(thread, 'and in Germany?');
        expect(await hear('and in Germany?')).toMatchObject({
          to: 'anyone',
          request: { place: { channel: thread.channel, thread: thread.thread } },
        });
      });

      it('delivers "Ask Footnote" with the message that it is about', async () => {
        await ana.askAbout(await ben.say(general, 'Sales doubled'));
        expect(await hear('message')).toMatchObject({
          to: 'bot',
          request: { author: { id: ana.id }, about: { author: { name: 'ben' }, text: 'Sales doubled' } },
        });
      });

      it('delivers a click with its action, author and thread', async () => {
        const thread = await openThread();
        const buttons = [{ label: 'Stop', action: 'stop:run-1', danger: true }];
        await adapter.post(thread, { key: 'a', text: 'Working', buttons });
        await ben.click(fromBot(thread)[0], 'Stop');
        expect(await hear('click')).toMatchObject({
          action: 'stop:run-1',
          request: { author: { id: ben.id }, place: { thread: thread.thread } },
        });
      });

      it('downloads a file from a request that was saved as JSON', async () => {
        await ana.mention(general, 'read this', [report]);
        const [file] = JSON.parse(JSON.stringify((await hear('read this')).request)).files;
        expect(file).toMatchObject({ name: 'report.md', size: report.bytes.length });
        expect(decode(await adapter.download(file, new AbortController().signal))).toBe(decode(report.bytes));
      });

      it('reconnects after the socket drops, and says whether it is connected', async () => {
        expect(adapter.connected()).toBe(true);
        fake.dropSocket();
        await ana.mention(general, 'still there?');
        await hear('still there?');
        await expect.poll(() => adapter.connected()).toBe(true);
        await adapter.close();
        expect(adapter.connected()).toBe(false);
      });
    });

    describe('threads', () => {
      it('opens one thread for a command, however often it is asked', async () => {
        const request = await research();
        const first = await adapter.openThread(request, 'heat pumps');
        const second = await adapter.openThread(JSON.parse(JSON.stringify(request)), 'heat pumps');
        expect(second).toEqual(first);
        await adapter.post(first, { key: 'a', text: 'An answer' });
        expect(fake.threads(general).map(({ thread }) => thread)).toEqual([first.thread]);
        expect(fromBot(general).map(({ text }) => text)).toEqual([expect.stringContaining('heat pumps')]);
      });

      it.each(['🔥'.repeat(300), '   ', '@everyone <!channel>'])('opens a thread under any title', async (title) => {
        expect((await adapter.openThread(await research(), title)).thread).toBeDefined();
        expect(fromBot(general).flatMap(({ pinged }) => pinged)).not.toContain('everyone');
      });

      it('answers a mention under its message, and one in a thread where it is', async () => {
        const sent = await ana.mention(general, 'first');
        const thread = await adapter.openThread((await hear('first')).request, 'first');
        expect(thread).toMatchObject(sent.thread);
        await ben.mention(thread, 'second');
        expect(await adapter.openThread((await hear('second')).request, 'second')).toMatchObject(sent.thread);
      });

      it('answers in place where no thread can be made', async () => {
        const flat = fake.addChannel('flat', { botMayNot: ['thread'] });
        await ana.mention(flat, 'here');
        await adapter.post(await adapter.openThread((await hear('here')).request, 'here'), { key: 'a', text: 'Hi' });
        expect(fromBot(flat).map(({ text }) => text)).toEqual(['Hi']);
      });

      it('reads a thread from its first message on, with names and files', async () => {
        const { thread } = await ben.say(general, 'Sales doubled');
        await ana.say(thread, 'See this', [report]);
        await adapter.post(thread, { key: 'a', text: 'They fell' });
        expect(await adapter.readThread(thread)).toMatchObject({
          messages: [
            { author: { name: 'ben' }, text: 'Sales doubled', ours: false },
            { author: { name: 'ana' }, text: 'See this', files: [{ name: 'report.md' }], ours: false },
            { text: 'They fell', ours: true },
          ],
        });
      });

      it('says so when a thread cannot be read', async () => {
        const thread = await openThread();
        fake.fail('read', '5xx', 20);
        expect((await adapter.readThread(thread)).withheld).toBeTruthy();
      });

      it('links to a thread', async () => {
        expect(adapter.link(await openThread())).toMatch(/^https:\/\/\S+$/);
      });
    });

    describe('writing', () => {
      it('posts text, footer and buttons, and edits them in place', async () => {
        const buttons = [{ label: 'Stop', action: 'stop' }];
        const id = await adapter.post(general, { key: 'a', text: 'Searching', footer: '2 s', buttons });
        expect(fromBot(general)).toMatchObject([{ id, text: expect.stringMatching(/Searching.*2 s/s) }]);
        expect(fromBot(general)[0].buttons).toEqual(['Stop']);
        await adapter.edit(general, id, { text: 'Done' });
        expect(fromBot(general)).toMatchObject([{ id, text: 'Done', buttons: [] }]);
      });

      it('fits a message that is at every limit', async () => {
        const text = 'x'.repeat(adapter.limits.messageLength);
        const buttons = Array.from({ length: 10 }, (_, n) => ({ label: `B${n}`, action: `${n}`.repeat(100) }));
        const message = { text, footer: 'f'.repeat(200), notify: ana.id, buttons };
        await adapter.edit(general, await adapter.post(general, { key: 'a', ...message }), message);
        expect(fromBot(general)[0].text).toContain(text);
      });

      it('pings the one person named, whatever the text holds', async () => {
        const intact = ['ana@example.com', '@scope/package', '`a < b && c > d`', '<!DOCTYPE html>'];
        const loud = `@everyone @here <!channel> <!here|here> <@${ben.id}>`;
        await adapter.post(general, { key: 'a', text: [loud, ...intact].join(' '), footer: loud, notify: ana.id });
        const [seen] = fromBot(general);
        expect(seen.pinged).toEqual([ana.id]);
        for (const text of intact) expect(seen.text).toContain(text);
      });

      it('uploads a file into a thread', async () => {
        const thread = await openThread();
        await adapter.upload(thread, { key: 'a', ...report });
        const files = fromBot(thread).flatMap((message) => message.files);
        expect(files.map(({ name, bytes }) => [name, decode(bytes)])).toEqual([['report.md', decode(report.bytes)]]);
      });

      it.each(['lost', '5xx-after'] as const)('finds a post and an upload that were %s', async (fault) => {
        const thread = await openThread();
        const since = Date.now();
        const message = { key: 'answer', text: 'An answer' };
        const file = { key: 'file', ...report };
        fake.fail('post', fault);
        // An adapter may settle the doubt itself; if it does not, it must say that the outcome is unknown.
        await adapter.post(thread, message).catch((error) => expect(error.outcome).toBe('unknown'));
        fake.fail('upload', fault);
        await adapter.upload(thread, file).catch((error) => expect(error.outcome).toBe('unknown'));
        expect(fromBot(thread)).toHaveLength(2);
        expect(await adapter.find(thread, message, since)).toBe(fromBot(thread)[0].id);
        expect(await adapter.find(thread, file, since)).toBeDefined();
      });

      it('finds nothing that it did not send', async () => {
        const since = Date.now();
        await adapter.post(general, { key: 'a', text: 'One' });
        await ana.say(general, 'Two', [report]);
        expect(await adapter.find(general, { key: 'b', text: 'Two' }, since)).toBeUndefined();
        expect(await adapter.find(general, { key: 'c', ...report }, since)).toBeUndefined();
      });

      it('waits out a rate limit', async () => {
        fake.fail('post', '429');
        await adapter.post(general, { key: 'a', text: 'One' });
        expect(fromBot(general)).toHaveLength(1);
      });

      it('posts while an edit hangs', async () => {
        const id = await adapter.post(general, { key: 'a', text: 'Searching' });
        const release = fake.hold('edit');
        const editing = adapter.edit(general, id, { text: 'Reading' });
        await adapter.post(general, { key: 'b', text: 'An answer' });
        expect(fromBot(general).map(({ text }) => text)).toEqual(['Searching', 'An answer']);
        release();
        await editing;
      });

      it('says that it was refused where it may not post or attach', async () => {
        const closed = fake.addChannel('closed', { botMayNot: ['post'] });
        const bare = fake.addChannel('bare', { botMayNot: ['attach'] });
        await expect(adapter.post(closed, { key: 'a', text: 'Hi' })).rejects.toMatchObject({ outcome: 'refused' });
        await expect(adapter.upload(bare, { key: 'b', ...report })).rejects.toMatchObject({ outcome: 'refused' });
      });

      it('answers a command privately, even where it may not post', async () => {
        const closed = fake.addChannel('closed', { botMayNot: ['post'] });
        await ana.command(closed, 'help');
        await adapter.replyPrivately((await hear('command')).request, { text: 'A hint' });
        expect(ana.privateReplies().map(({ text }) => text)).toEqual(['A hint']);
        expect(fake.messages(closed)).toEqual([]);
      });

      it('answers a mention privately, with a file', async () => {
        const sent = await ana.mention(general, 'memory');
        await adapter.replyPrivately((await hear('memory')).request, { text: 'Your facts' }, report);
        expect(seenOnlyBy(ana).map(({ text }) => text)).toContain('Your facts');
        expect(seenOnlyBy(ana).flatMap(({ files }) => files)).toMatchObject([{ name: 'report.md' }]);
        expect([...fromBot(general), ...fromBot(sent.thread), ...seenOnlyBy(ben)]).toEqual([]);
      });
    });

    describe('describing', () => {
      it('sees a channel turn private', async () => {
        expect(await adapter.describePlace(general)).toMatchObject({ kind: 'public', outsiders: false });
        fake.changeChannel(general, { private: true, members: [ana] });
        await expect.poll(async () => (await adapter.describePlace(general)).kind).toBe('private');
      });

      it('knows who can read a place', async () => {
        const cleo = fake.addUser('cleo');
        const deals = fake.addChannel('deals', { private: true, members: [ana] });
        const readers = (at) => Promise.all([ana, cleo].map(({ id }) => adapter.canRead(id, at)));
        expect(await readers(general)).toEqual([true, true]);
        expect(await readers(deals)).toEqual([true, false]);
        expect(await adapter.canRead(ana.id, ana.dm)).toBe(true);
      });

      it('knows a DM, and admits to not knowing a place', async () => {
        expect((await adapter.describePlace(ana.dm)).kind).toBe('direct');
        expect(await adapter.describePlace({ ...general, channel: '999999999999999999' })).toMatchObject({
          kind: 'unknown',
          outsiders: true,
        });
      });

      it.each(['admin', 'member', 'outsider'] as const)('knows the standing %s', async (standing) => {
        const { id } = fake.addUser('cleo', standing);
        expect(await adapter.describeUser(id, fake.team)).toMatchObject({ id, standing });
      });
    });
  });
}
