import { describe, expect, it } from 'vitest';
import { DAY } from '../../src/core/clock.ts';
import { file, setUp } from '../fakes/discord/harness.ts';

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
