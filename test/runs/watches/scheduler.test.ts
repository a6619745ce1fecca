import { expect, it, onTestFinished, vi } from 'vitest';
import { DAY, HOUR, MINUTE, systemClock } from '../../../src/core/clock.ts';
import { FootnoteError } from '../../../src/core/errors.ts';
import type { Queue } from '../../../src/runs/queue/queue.ts';
import { createScheduler } from '../../../src/runs/watches/scheduler.ts';
import { changeWatches, type Watch } from '../../../src/runs/watches/watches.ts';
import { openSqliteStore } from '../../../src/store/sqlite.ts';

const watchDueIn = (ms: number, id = 'a1', platform = 'slack') =>
  ({ id, owner: { id }, at: { platform }, turn: 1, due: Date.now() + ms, setAt: Date.now() }) as Watch;

async function setUp() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  const store = openSqliteStore(':memory:');
  const add = vi.fn<Queue['add']>(() => store.bell.ring());
  const log = { info() {}, warn() {}, error() {} };
  const queue: Partial<Queue> = { add };
  const scheduler = createScheduler({ queue: queue as Queue, services: { store, clock: systemClock }, log });
  onTestFinished(async () => {
    await scheduler.close();
    await store.close();
    vi.useRealTimers();
  });
  const timersOfTheStore = vi.getTimerCount();
  scheduler.serve('slack');
  scheduler.start();
  async function keep(...watches: Watch[]) {
    await changeWatches(store, () => watches);
    await vi.advanceTimersByTimeAsync(0);
  }
  return { store, add, keep, timers: () => vi.getTimerCount() - timersOfTheStore };
}

it('keeps no timer without a watch, and reads nothing until one is due', async () => {
  const { store, add, keep, timers } = await setUp();
  await keep();
  expect(timers()).toBe(0);
  await keep(watchDueIn(DAY + 1234), watchDueIn(0, 'b2', 'discord'));
  const reads = vi.spyOn(store.table('watches'), 'get');
  await vi.advanceTimersByTimeAsync(DAY + 1233);
  expect(reads).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(add.mock.calls).toMatchObject([[{ id: 'watch:a1:1' }]]);
});

it('notices within a minute that the system clock has jumped', async () => {
  const { add, keep } = await setUp();
  await keep(watchDueIn(DAY));
  vi.setSystemTime(Date.now() + DAY + HOUR);
  await vi.advanceTimersByTimeAsync(MINUTE);
  expect(add).toHaveBeenCalledOnce();
});

it('tries again when the queue was full', async () => {
  const { add, keep } = await setUp();
  add.mockRejectedValueOnce(new FootnoteError('My queue is full.'));
  await keep(watchDueIn(0));
  await vi.advanceTimersByTimeAsync(MINUTE);
  expect(add).toHaveBeenCalledTimes(2);
});

it('keeps 200 watches going at most, and does not count paused ones', async () => {
  const { keep } = await setUp();
  const all = Array.from({ length: 201 }, (_, number) => watchDueIn(DAY, String(number)));
  await expect(keep(...all)).rejects.toThrow('200 watches');
  await expect(keep({ ...all[0], paused: 'ana paused it.' }, ...all.slice(1))).resolves.toBeUndefined();
});
