import { describe, expect, it } from 'vitest';
import { FootnoteError } from '../../../src/core/errors.ts';
import { Suspended } from '../../../src/runs/queue/queue.ts';
import { newRedis } from '../../store/harness.ts';
import { queueContract } from './contract.ts';
import { job, ONE_OF_EACH, open, startWorker, workOn } from './harness.ts';

describe('the queue on BullMQ', () => {
  queueContract(async () => (await newRedis()).url);

  it('runs more at once when a worker joins', async () => {
    const { url } = await newRedis();
    const queue = await open(url, ONE_OF_EACH);
    const first = workOn(queue);
    for (const id of ['a1', 'b1', 'c1']) await queue.add(job(id));
    await first.started('a1');
    const second = workOn(await open(url, ONE_OF_EACH));
    await expect.poll(() => [...first.starts, ...second.starts]).toEqual(['a1', 'b1']);
    expect(await queue.standing('c1')).toEqual({ place: 1, reason: 'busy' });
  });

  it('refuses new jobs during an outage, and afterwards neither loses nor repeats one', async () => {
    const redis = await newRedis();
    const queue = await open(redis.url);
    const { starts, started, finish } = workOn(queue);
    for (const id of ['ends', 'lasts']) await queue.add(job(id));
    const [ends, lasts] = [await started('ends'), await started('lasts')];
    await redis.kill();
    ends.finish();
    await expect(queue.add(job('refused'))).rejects.toThrow(FootnoteError);
    await expect.poll(() => lasts.signal.reason).toBeInstanceOf(Suspended);

    await redis.start();
    await expect.poll(() => starts).toHaveLength(3);
    await queue.add(job('new'));
    for (const id of ['lasts', 'new']) await finish(id);
    await queue.idle();
    expect(starts.sort()).toEqual(['ends', 'lasts', 'lasts', 'new']);
  });

  it.each(['kill', 'freeze'] as const)('lets a worker leave while Redis is down (%s)', async (fail) => {
    const redis = await newRedis();
    const worker = await startWorker(redis.url);
    await (await open(redis.url)).add(job('endless'));
    await worker.said('start endless 1');
    await redis[fail]();
    worker.child.stdin.end();
    expect(await worker.exited).toBe(0);
  });
});
