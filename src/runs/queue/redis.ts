import { setImmediate } from 'node:timers/promises';
import type { Worker } from 'bullmq';
import { SECOND } from '../../core/clock.ts';
import type { Log } from '../../core/log.ts';
import { connectRedis } from '../../store/redis-connection.ts';
import type { Store } from '../../store/store.ts';
import { createQueue, type Dispatch } from './create-queue.ts';
import { LIMITS, type Limits, type Queue } from './queue.ts';

const NAME = 'runs';
const PREFIX = 'footnote:bull';

/** The queue on BullMQ, where each worker adds its slots. `store` is the store on the same Redis. */
export async function openRedisQueue(url: string, store: Store, log: Log, limits: Limits = LIMITS): Promise<Queue> {
  const bullmq = await import('bullmq');
  const connection = await connectRedis(url);
  // A worker waits an outage out, and hears nothing while it waits for a job.
  const patient = connection.duplicate({
    maxRetriesPerRequest: null,
    enableOfflineQueue: true,
    socketTimeout: undefined,
  });
  // An outage is reported once, by the calls that fail, and not again at each attempt to reconnect.
  const ignore = (): void => undefined;

  // The board says whether a job is done. BullMQ forgets each delivery, so that the same id can be offered again.
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
  const deliveries = new bullmq.Queue(NAME, { connection, prefix: PREFIX, defaultJobOptions }).on('error', ignore);
  await deliveries.waitUntilReady();
  let worker: Worker<string> | undefined;

  const dispatch: Dispatch = {
    async offer(ids) {
      await deliveries.addBulk(ids.map((id) => ({ name: 'run', data: id, opts: { jobId: deliveryId(id) } })));
    },
    work(take) {
      worker = new bullmq.Worker<string>(NAME, ({ data }) => take(data), {
        connection: patient.on('error', ignore),
        prefix: PREFIX,
        // Only jobs that have a slot are offered, so none should wait here.
        concurrency: limits.length,
        lockDuration: 3 * SECOND,
        stalledInterval: 2 * SECOND,
        maxStalledCount: Number.MAX_SAFE_INTEGER,
        runRetryDelay: SECOND,
      }).on('error', ignore);
    },
    countWorkers: () => deliveries.getWorkersCount(),
    async close() {
      // A graceful close hangs during an outage. The handlers have ended, so one turn lets BullMQ send word of that.
      await setImmediate();
      await Promise.all([worker?.close(true), deliveries.close()]);
      patient.disconnect();
      connection.disconnect();
    },
  };
  return createQueue(dispatch, store, log, limits);
}

/** BullMQ refuses an id that holds a colon or is a number. */
function deliveryId(id: string): string {
  return `run-${Buffer.from(id).toString('base64url')}`;
}
