import type { Log } from '../../../src/core/log.ts';
import { openLocalQueue } from '../../../src/runs/queue/local.ts';
import type { Limits } from '../../../src/runs/queue/queue.ts';
import { openRedisQueue } from '../../../src/runs/queue/redis.ts';
import { openStore } from '../../store/open.ts';

const log: Log = { info() {}, warn() {}, error() {} };

/** The queue at a Redis URL or a file's path, on connections of its own, as a process would have it. */
export async function openQueue(address: string, limits?: Limits) {
  const store = await openStore(address);
  const queue = address.startsWith('redis:')
    ? await openRedisQueue(address, store, log, limits)
    : openLocalQueue(store, log, limits);
  let closed: Promise<void> | undefined;
  return { ...queue, store, close: () => (closed ??= queue.close().then(store.close)) };
}
