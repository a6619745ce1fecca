import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { withLease } from '../../src/store/leases.ts';
import { closing, startProcess } from './harness.ts';
import { openStore } from './open.ts';

/** Starts processes on a task of other-process.ts, all at the same moment. */
export async function together(count: number, task: string, ...addresses: string[]) {
  const script = new URL('other-process.ts', import.meta.url);
  const others = Array.from({ length: count }, () => startProcess(script, task, ...addresses));
  await expect.poll(() => others.every(({ lines }) => lines.includes('ready'))).toBe(true);
  for (const { child } of others) child.stdin.write('go\n');
  return others;
}

/** What every back end of the store promises. */
export function storeContract(newAddress: () => Promise<string>) {
  async function newStore() {
    const address = await newAddress();
    return { address, ...closing(await openStore(address)) };
  }

  it('keeps, replaces and deletes values', async () => {
    const notes = (await newStore()).table('notes');
    await notes.set('a', { list: [1, null, false], text: ':base64:x' });
    await notes.set('b', 'old');
    await notes.set('b', 0);
    await notes.set('c', true);
    await notes.delete('c');
    await notes.delete('never there');
    expect(await notes.getMany(['a', 'b', 'c'])).toEqual([{ list: [1, null, false], text: ':base64:x' }, 0, undefined]);
    expect(await notes.getMany([])).toEqual([]);
  });

  it('keeps tables and look-alike keys apart', async () => {
    const { table } = await newStore();
    const keys = ['k', 'a:k', 'b:k', '', 'k\0', 'k\0x', 'k\\u0000', '\ud800', '\udc00', '\ufffd', '"k"', '*'];
    const pairs = ['a', 'a:b', 'ab'].flatMap((name) => keys.map((key) => [name, key] as const));
    for (const [name, key] of pairs) await table(name).set(key, [name, key]);
    expect(await Promise.all(pairs.map(([name, key]) => table(name).get(key)))).toEqual(pairs);
  });

  it('returns any text as it was given, NUL and lone surrogates included', async () => {
    const notes = (await newStore()).table('notes');
    const text = fc.string({ unit: fc.constantFrom('\0', '\ud83d', '\ude00', ':', '\\', '"', 'é', '\n', 'a') });
    const property = fc.asyncProperty(text, text, async (key, value) => {
      await notes.update(key, () => value);
      expect(await notes.get(key)).toBe(value);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('forgets a value when its time is up, unless it was saved again without one', async () => {
    const notes = (await newStore()).table('notes');
    await notes.set('saved again', 1, 20);
    await notes.set('saved again', 2);
    await notes.set('lasting', 3, 3_600_000);
    await notes.set('no time left', 4, 0);
    await notes.update('brief', () => 5, 20.5);
    await expect.poll(() => notes.get('brief')).toBeUndefined();
    expect(await notes.getMany(['saved again', 'lasting', 'no time left'])).toEqual([2, 3, undefined]);
  });

  it('gives a lease to one holder at a time', async () => {
    const { leases } = await newStore();
    expect(await leases.take('door', 'ana', 60_000)).toBe(true);
    expect(await leases.take('door', 'ana', 60_000)).toBe(true);
    expect(await leases.take('door\0two', 'ben', 60_000)).toBe(true);
    await leases.release('door', 'ben');
    expect(await leases.take('door', 'ben', 60_000)).toBe(false);
    await leases.release('door', 'ana');
    expect(await leases.take('door', 'ben', 60_000)).toBe(true);
  });

  it("lets a dead holder's lease lapse", async () => {
    const { leases } = await newStore();
    await leases.take('door', 'dead', 50);
    expect(await withLease(leases, 'door', async () => 'in')).toBe('in');
  });

  it('keeps the old value, and frees the key, when an update throws', async () => {
    const { table, leases } = await newStore();
    await table('notes').set('a', 1);
    await expect(table('notes').update('a', () => JSON.parse('{'))).rejects.toThrow(SyntaxError);
    expect(await table('notes').get('a')).toBe(1);
    expect(await leases.take('notes:a', 'next', 1000)).toBe(true);
  });

  it('loses no update when two processes change one key', async () => {
    const { address, table } = await newStore();
    const others = await together(2, 'count to 200', address);
    expect(await Promise.all(others.map(({ exited }) => exited))).toEqual([0, 0]);
    expect(await table('numbers').get('count')).toBe(400);
  });

  it('loses no acknowledged write to kill -9', async () => {
    const address = await newAddress();
    const [writer] = await together(1, 'write for ever', address);
    await expect.poll(() => writer.lines.length).toBeGreaterThan(500);
    await writer.kill();
    const acknowledged = writer.lines.slice(1);
    const numbers = closing(await openStore(address)).table('numbers');
    expect(await numbers.getMany(acknowledged)).toEqual(acknowledged.map(Number));
  });

  it('hears the bell of another process', async () => {
    const { address, bell } = await newStore();
    const listener = vi.fn();
    closing({ close: bell.listen(listener) });
    await together(1, 'ring', address);
    await expect.poll(() => listener).toHaveBeenCalled();
  });

  it('answers a ping while it is open', async () => {
    const store = await openStore(await newAddress());
    await expect(store.ping()).resolves.toBeUndefined();
    await store.close();
    await expect(store.ping()).rejects.toThrow();
  });
}
