import { openRedisStore } from '../../src/store/redis.ts';
import { openSqliteStore } from '../../src/store/sqlite.ts';

/** Opens the store at a Redis URL or a file's path. */
export async function openStore(address: string) {
  return address.startsWith('redis:') ? openRedisStore(address) : openSqliteStore(address);
}
