import type { Redis, RedisOptions } from 'ioredis';
import { SECOND } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';

/** During an outage a call fails at once, or after a few seconds of silence, while the client keeps reconnecting. */
const OPTIONS = {
  lazyConnect: true,
  connectTimeout: 4 * SECOND,
  socketTimeout: 4 * SECOND,
  keepAlive: 10 * SECOND,
  disconnectTimeout: 0,
  enableOfflineQueue: false,
  maxRetriesPerRequest: 0,
  retryStrategy: (tries) => Math.min(50 * 2 ** tries, 2 * SECOND),
} satisfies RedisOptions;

export async function connectRedis(url: string, options: RedisOptions = {}): Promise<Redis> {
  checkUrl(url);
  const { Redis } = await import('ioredis');
  const redis = new Redis(url, { ...OPTIONS, ...options } as typeof OPTIONS);
  try {
    await new Promise((resolve, reject) => {
      // The event has the cause, which `connect` lacks. It stays, as later errors reach callers through their calls.
      redis.on('error', reject);
      redis.connect().then(resolve, reject);
    });
    return redis;
  } catch (error) {
    redis.disconnect();
    throw redisFault(redis, error);
  }
}

/** An unescaped `/`, `?` or `#` would turn part of the password into a host name, which errors show. */
function checkUrl(text: string): void {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const isRedis = url && /^rediss?:$/.test(url.protocol) && url.hostname && /^\/?\d*$/.test(url.pathname);
  if (isRedis && !url.hash && !url.search.includes('@') && !/%(?![0-9a-f]{2})/i.test(text)) return;
  throw new FootnoteError(
    'REDIS_URL must look like redis://user:password@host:6379/0, or rediss:// for TLS, with the password percent-encoded.',
  );
}

export function withPlainErrors(redis: Redis): <T>(reply: Promise<T>) => Promise<T> {
  return (reply) => reply.catch((error) => Promise.reject(redisFault(redis, error)));
}

/** The client's own errors carry the command that failed, with its password or its text. */
export function redisFault({ options }: Redis, error: unknown): FootnoteError {
  const where = redisName(options);
  const { name, message, code } = error as NodeJS.ErrnoException;
  if (name !== 'ReplyError') {
    return new FootnoteError(`${where} does not answer${code ? ` (${code})` : ''}. Check that it runs, and REDIS_URL.`);
  }
  const reply = /^[A-Z]+/.exec(message)?.[0];
  if (reply === 'NOAUTH' || reply === 'WRONGPASS') {
    return new FootnoteError(`${where} refused the user name or password. Check them in REDIS_URL.`);
  }
  if (reply === 'OOM') return new FootnoteError(`${where} is out of memory. Raise its maxmemory.`);
  return new FootnoteError(`${where} refused a command (${reply}). Check its log, and the database in REDIS_URL.`);
}

export function redisName({ host, port }: RedisOptions): string {
  return `Redis at ${host}:${port}`;
}
