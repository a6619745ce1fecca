import { setTimeout } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { MINUTE } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import { memoryBell } from './bell.ts';
import { checkFormat, FORMAT } from './format.ts';
import { connectRedis, redisFault, redisName, withPlainErrors } from './redis-connection.ts';
import { createStore, type Store } from './store.ts';

export const ENTRY_PREFIX = 'footnote:entry:';
const LEASE_PREFIX = 'footnote:lease:';
const FORMAT_KEY = 'footnote:format';
const BELL_CHANNEL = 'footnote:bell';

const TAKE = `
  local holder = redis.call('GET', KEYS[1])
  if holder and holder ~= ARGV[1] then return 0 end
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
  return 1`;
const RELEASE = `if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end`;

/** Opens the store on a Redis server, which any number of machines may share. */
export async function openRedisStore(url: string): Promise<Store> {
  const redis = await connectRedis(url);
  const call = withPlainErrors(redis);
  const rings = memoryBell();
  let subscriber: Redis;
  try {
    await claimFormat(redis);
    subscriber = await subscribe(url, rings.ring);
  } catch (error) {
    redis.disconnect();
    throw error;
  }

  return createStore({
    entries: {
      get: async (key) => (await call(redis.get(ENTRY_PREFIX + key))) ?? undefined,
      async set(key, text, ttl) {
        await call(ttl ? redis.set(ENTRY_PREFIX + key, text, 'PX', ttl) : redis.set(ENTRY_PREFIX + key, text));
      },
      delete: async (key) => (await call(redis.del(ENTRY_PREFIX + key))) > 0,
    },
    leases: {
      take: async (name, holder, ttl) => (await call(redis.eval(TAKE, 1, LEASE_PREFIX + name, holder, ttl))) === 1,
      release: async (name, holder) => void (await call(redis.eval(RELEASE, 1, LEASE_PREFIX + name, holder))),
    },
    bell: { ring: async () => void (await call(redis.publish(BELL_CHANNEL, ''))), listen: rings.listen },
    ping: async () => void (await call(redis.ping())),
    purge: () => rewriteLog(redis),
    async close() {
      subscriber.disconnect();
      // QUIT lets the calls in flight finish. During an outage it fails, and there are none.
      await redis.quit().catch(() => redis.disconnect());
    },
  });
}

/** Marks a new database with our format, and refuses one with a newer. */
export async function claimFormat(redis: Redis): Promise<void> {
  const format = await withPlainErrors(redis)(redis.setnx(FORMAT_KEY, FORMAT).then(() => redis.get(FORMAT_KEY)));
  checkFormat(Number(format), redisName(redis.options));
}

async function subscribe(url: string, onRing: () => void): Promise<Redis> {
  const subscriber = await connectRedis(url, { autoResubscribe: false });
  // Rings are lost while the connection is down, so each new subscription counts as one.
  const listen = (): Promise<void> => subscriber.subscribe(BELL_CHANNEL).then(onRing);
  subscriber.on('message', onRing).on('ready', () => listen().catch(() => undefined));
  try {
    await listen();
    return subscriber;
  } catch (error) {
    subscriber.disconnect();
    throw redisFault(subscriber, error);
  }
}

/** The append-only file holds every value ever written, until it is rewritten. */
async function rewriteLog(redis: Redis): Promise<void> {
  const deadline = performance.now() + MINUTE;
  async function settled(): Promise<string> {
    for (; performance.now() < deadline; await setTimeout(50)) {
      const info = await redis.info('persistence');
      if (!/^aof_rewrite_(in_progress|scheduled):1/m.test(info)) return info;
    }
    throw new FootnoteError('Redis is still rewriting its log, which holds the deleted text. Try again in a minute.');
  }

  try {
    // A rewrite that is under way may have begun before the deletion.
    if (!/^aof_enabled:1/m.test(await settled())) return;
    await redis.bgrewriteaof().catch((error: Error) => {
      // Another process has just begun one, or a hosted Redis keeps the command, and its files, to itself.
      if (!/already in progress|unknown command|^NOPERM/.test(error.message)) throw error;
    });
    await settled();
  } catch (error) {
    throw error instanceof FootnoteError ? error : redisFault(redis, error);
  }
}
