import { describe, expect, it } from 'vitest';
import { systemClock } from '../../src/core/clock.ts';
import { adapterOn, setUp } from '../fakes/discord/harness.ts';
import { startDiscord } from '../fakes/discord/start.ts';
import { adapterContract } from './contract.ts';

adapterContract('Discord', async () => {
  const fake = await startDiscord({ clock: systemClock });
  return { fake, adapter: await adapterOn(fake) };
});

describe('connecting', () => {
  it('registers /research, /footnote and the message menu', async () => {
    const { fake, ana, general, hear } = await setUp();
    expect(fake.commands.map(({ name }) => name)).toEqual(['research', 'footnote', 'Ask Footnote']);
    const incoming = await hear(ana.command(general, 'watch', 'heat pumps', { every: 'week' }));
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
    const { fake, ana, general, hear } = await setUp({ messageContent: 'claimed' });
    expect(fake.violations.splice(0)).toEqual([expect.stringContaining('intent')]);
    expect((await hear(ana.mention(general, 'hello'))).request.text).toBe('hello');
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

  it('leaves a socket that has gone silent, and hears what it missed', async () => {
    const { fake, ana, general, adapter, hear } = await setUp({ heartbeatMs: 200 });
    fake.silenceSocket();
    await ana.mention(general, 'still there?');
    await expect.poll(adapter.connected, { timeout: 3000 }).toBe(false);
    await expect.poll(adapter.connected, { timeout: 3000 }).toBe(true);
    expect((await hear()).request.text).toBe('still there?');
  });

  it('answers a mention with no look-ups while it is connected', async () => {
    const { fake, ana, general, adapter, hear } = await setUp();
    fake.calls.length = 0;
    const thread = await adapter.openThread((await hear(ana.mention(general, 'hi'))).request, 'hi');
    await adapter.post(thread, { key: 'a', text: 'Hello' });
    expect(fake.calls.filter(({ route }) => route.startsWith('GET'))).toEqual([]);
  });
});
