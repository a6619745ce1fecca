import { existsSync } from 'node:fs';
import type { Redis } from 'ioredis';
import type Database from 'libsql';
import { SECOND } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import { claimFormat, ENTRY_PREFIX } from './redis.ts';
import { connectRedis, redisName, withPlainErrors } from './redis-connection.ts';
import { openDatabase } from './sqlite-file.ts';

interface Row {
  key: string;
  value: string;
  expires: number | null;
}

/** Copies a SQLite store into a Redis that holds no Footnote data, all or nothing. Returns the number of entries. */
export async function copyStore(path: string, url: string): Promise<number> {
  if (!existsSync(path)) throw new FootnoteError(`There is no database at ${path} to copy. Check FOOTNOTE_HOME.`);
  const db = openDatabase(path);
  try {
    // Redis is silent while it applies the whole copy.
    const redis = await connectRedis(url, { socketTimeout: 20 * SECOND });
    return await copy(db, redis).finally(() => redis.disconnect());
  } finally {
    db.close();
  }
}

async function copy(db: Database.Database, redis: Redis): Promise<number> {
  const call = withPlainErrors(redis);
  await claimFormat(redis);
  if (await call(holdsEntries(redis))) {
    throw new FootnoteError(
      `${redisName(redis.options)} already holds Footnote data, so I copied nothing. Name an empty database in REDIS_URL.`,
    );
  }

  // One transaction, so that a copy which is cut short leaves nothing behind and can be run again.
  await call(redis.multi({ pipeline: false }));
  const rows = db
    .prepare('SELECT key, value, expires FROM entries WHERE expires IS NULL OR expires > ?')
    .iterate([Date.now()]);
  let copied = 0;
  for (const { key, value, expires } of rows as Iterable<Row>) {
    await call(redis.call('SET', ENTRY_PREFIX + key, value, ...(expires ? ['PXAT', expires] : [])));
    copied++;
  }
  await call(redis.exec());
  return copied;
}

async function holdsEntries(redis: Redis): Promise<boolean> {
  for await (const keys of redis.scanStream({ match: `${ENTRY_PREFIX}*`, count: 1000 })) if (keys.length) return true;
  return false;
}
