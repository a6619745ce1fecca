import { inspect } from 'node:util';
import { describe, expect, it, vi } from 'vitest';
import { HOUR } from '../../src/core/clock.ts';
import { FootnoteError } from '../../src/core/errors.ts';
import { copyStore } from '../../src/store/copy-store.ts';
import { openRedisStore } from '../../src/store/redis.ts';
import { connectRedis } from '../../src/store/redis-connection.ts';
import { openSqliteStore } from '../../src/store/sqlite.ts';
import { serve } from '../fakes/server.ts';
import { storeContract } from './contract.ts';
import { bytesIn, closing, newPath, newRedis } from './harness.ts';

async function client(url: string) {
  const redis = await connectRedis(url);
  closing({ close: () => redis.disconnect() });
  return redis;
}

describe('the store on Redis', () => {
  storeContract(async () => (await newRedis()).url);

  it('refuses a newer format, and leaves it untouched', async () => {
    const { url } = await newRedis();
    const redis = await client(url);
    await redis.set('footnote:format', 2);
    await expect(openRedisStore(url)).rejects.toThrow(/newer Footnote \(format 2/);
    expect([await redis.dbsize(), await redis.get('footnote:format')]).toEqual([1, '2']);
  });

  it('purges deleted text from the append-only file', async () => {
    const { url, folder } = await newRedis();
    const store = closing(await openRedisStore(url));
    await store.table('notes').set('a', 'SECRET');
    await store.table('notes').delete('a');
    expect(await bytesIn(folder)).toContain('SECRET');
    await Promise.all([store.purge(), store.purge()]);
    await expect.poll(() => bytesIn(folder)).not.toContain('SECRET');
  });

  it.each([
    ['dies', 'kill', 'start'],
    ['goes silent', 'freeze', 'thaw'],
  ] as const)('fails its calls when Redis %s, and recovers', async (_, fail, recover) => {
    const redis = await newRedis();
    const store = closing(await openRedisStore(redis.url));
    const notes = store.table('notes');
    await notes.set('a', 1);
    await redis[fail]();
    const calls = [store.ping(), notes.get('a'), notes.set('b', 2), notes.delete('b'), notes.update('b', () => 2)];
    await Promise.all(calls.map((call) => expect(call).rejects.toThrow(/^Redis at .* does not answer/)));

    await redis[recover]();
    await expect.poll(() => notes.get('a')).toBe(1);
    const listener = vi.fn();
    store.bell.listen(listener);
    await expect.poll(() => store.bell.ring().then(() => listener.mock.calls.length)).toBeGreaterThan(1);
  });
});

describe('a wrong REDIS_URL', () => {
  async function expectRefusal(url: string, message: RegExp) {
    const error = await openRedisStore(url).catch((error) => error);
    expect(error).toBeInstanceOf(FootnoteError);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain('\n');
    expect(inspect(error)).not.toContain('hunter2');
  }

  it('names the cause in one line, without the password', async () => {
    const redis = await newRedis('--requirepass', 'right/one');
    const at = `127.0.0.1:${redis.port}`;
    await closing(await openRedisStore(`redis://:right%2Fone@${at}/3`)).ping();
    await expectRefusal(`redis://:hunter2@${at}`, /refused the user name or password/);
    await expectRefusal(`redis://${at}`, /refused the user name or password/);
    await expectRefusal(`redis://:right%2Fone@${at}/99`, /the database in REDIS_URL/);
    for (const url of ['', at, `http://:hunter2@${at}`, `redis://:hunter2/x@${at}`, `redis://:hunter2%@${at}`]) {
      await expectRefusal(url, /must look like/);
    }
    redis.freeze();
    await expectRefusal(`redis://:hunter2@${at}`, /does not answer/);
    await redis.kill();
    await expectRefusal(`redis://:hunter2@${at}`, /does not answer \(ECONNREFUSED\)/);
  });

  it('fails on a server that is not Redis', async () => {
    const web = closing(await serve(({ json }) => json({})));
    await expectRefusal(web.url.replace('http://', 'redis://:hunter2@'), /does not answer/);
  });
});

describe('copying a home to Redis', () => {
  async function newHome() {
    const path = newPath();
    const notes = closing(openSqliteStore(path)).table('notes');
    await notes.set('expired', 0, 1);
    await notes.set('odd\0\ud800', { text: '会計\0\udc00' });
    await notes.set('brief', 2, HOUR);
    await expect.poll(() => notes.get('expired')).toBeUndefined();
    return path;
  }

  it('brings every value with its expiry, beside what other programs keep there', async () => {
    const { url } = await newRedis();
    const redis = await client(url);
    await redis.set('theirs', 'x');
    expect(await copyStore(await newHome(), url)).toBe(2);
    const notes = closing(await openRedisStore(url)).table('notes');
    expect(await notes.getMany(['odd\0\ud800', 'brief', 'expired'])).toEqual([{ text: '会計\0\udc00' }, 2, undefined]);
    const ttls = await Promise.all((await redis.keys('footnote:entry:*')).map((key) => redis.pttl(key)));
    expect(ttls.sort((a, b) => a - b)).toEqual([-1, expect.closeTo(HOUR, -6)]);
    expect(await redis.get('theirs')).toBe('x');
  });

  it('refuses a Redis that holds Footnote data', async () => {
    const { url } = await newRedis();
    const notes = closing(await openRedisStore(url)).table('notes');
    await notes.set('other', 1);
    await expect(copyStore(await newHome(), url)).rejects.toThrow(/already holds Footnote data/);
    expect(await notes.get('brief')).toBeUndefined();
  });

  it('copies nothing when Redis has no room for all of it', async () => {
    const { url } = await newRedis('--maxmemory', '4mb');
    const path = await newHome();
    const files = closing(openSqliteStore(path)).table('files');
    for (let n = 0; n < 20; n++) await files.set(`${n}`, 'x'.repeat(500_000));
    await expect(copyStore(path, url)).rejects.toThrow(/out of memory/);
    expect(await (await client(url)).keys('footnote:entry:*')).toEqual([]);
  });

  it('says so when there is no home', async () => {
    await expect(copyStore(newPath(), (await newRedis()).url)).rejects.toThrow(/no database at/);
  });
});
