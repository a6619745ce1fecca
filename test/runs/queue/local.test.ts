import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { newPath } from '../../store/harness.ts';
import { queueContract } from './contract.ts';
import { job, open } from './harness.ts';

describe('the queue in process', () => {
  queueContract(async () => newPath());

  it('needs no timer to start a job, and keeps none while idle', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const queue = await open(':memory:');
    const timersOfTheStore = vi.getTimerCount();
    const handler = vi.fn(async () => {});
    queue.work(handler);
    await queue.add(job('a1'));
    await queue.idle();
    expect(handler).toHaveBeenCalledOnce();
    await vi.advanceTimersByTimeAsync(1000);
    expect(vi.getTimerCount()).toBe(timersOfTheStore);
  });
});
