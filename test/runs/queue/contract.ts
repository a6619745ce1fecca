import { describe, expect, it, vi } from 'vitest';
import { FootnoteError } from '../../../src/core/errors.ts';
import { type Limits, Stopped, Suspended } from '../../../src/runs/queue/queue.ts';
import { job, ONE_OF_EACH, open, startWorker, workOn } from './harness.ts';

const here = { conversation: 'here' };

/** What both forms of the queue promise. */
export function queueContract(newAddress: () => Promise<string>) {
  /** `front` takes no jobs, and shares nothing with the worker but the database. */
  async function setUp(limits?: Limits) {
    const address = await newAddress();
    const [front, back] = [await open(address, limits), await open(address, limits)];
    return { address, front, back, ...workOn(back) };
  }

  describe('order', () => {
    it('runs the jobs of a conversation one at a time, and conversations side by side', async () => {
      const { front, starts, started, finish } = await setUp();
      await Promise.all([job('a1', here), job('b1', here), job('a2', here), job('c:1')].map(front.add));
      await Promise.all([started('a1'), started('c:1')]);
      expect(await front.jobsIn('here')).toEqual(['a1', 'b1', 'a2']);
      expect(starts).toHaveLength(2);

      for (const id of ['a1', 'b1', 'a2', 'c:1']) await finish(id);
      await front.idle();
      expect(starts.slice(2)).toEqual(['b1', 'a2']);
      expect(await front.jobsIn('here')).toEqual([]);
      expect((await started('a1')).signal.aborted).toBe(false);
    });

    it('lets people take turns', async () => {
      const { front, starts, finish } = await setUp(ONE_OF_EACH);
      for (const id of ['a1', 'a2', 'a3', 'b1', 'b2', 'c1']) await front.add(job(id));
      const turns = ['a1', 'b1', 'c1', 'a2', 'b2', 'a3'];
      for (const id of turns) await finish(id);
      expect(starts).toEqual(turns);
    });

    it('starts a short job while reports and deep research fill their slots', async () => {
      const { front, started } = await setUp(ONE_OF_EACH);
      for (const kind of ['deep', 'report'] as const) for (const n of [1, 2]) await front.add(job(kind + n, { kind }));
      await front.add(job('quick'));
      await Promise.all(['deep1', 'report1', 'quick'].map((id) => started(id)));
      expect(await front.standing('report2')).toEqual({ place: 1, reason: 'busy' });
    });

    it('tells whoever waits their place and why, as it changes', async () => {
      const { front, finish } = await setUp(ONE_OF_EACH);
      for (const next of [job('a1', here), job('b1'), job('c1'), job('d1', here)]) await front.add(next);
      const listener = vi.fn();
      front.watch('d1', listener);
      expect(await front.standing('a1')).toBeUndefined();

      const standings = [
        { place: 1, reason: 'conversation' },
        { place: 2, reason: 'busy' },
        { place: 1, reason: 'busy' },
      ];
      for (const [index, id] of ['a1', 'b1', 'c1'].entries()) {
        await expect.poll(() => listener).toHaveBeenLastCalledWith(standings[index]);
        await finish(id);
      }
      await finish('d1');
      await front.idle();
      expect(listener.mock.calls.flat()).toEqual([...standings, undefined]);
    });
  });

  describe('adding', () => {
    it('runs a job once, however many processes add it', async () => {
      const { front, back, starts, finish } = await setUp();
      await Promise.all([front, back, front, back].map((queue) => queue.add(job('42', here))));
      expect(await front.jobsIn('here')).toEqual(['42']);
      await finish('42');
      await front.idle();
      expect(starts).toEqual(['42']);
    });

    it('refuses past its limits, until there is room again', async () => {
      const { front, finish } = await setUp({ ...ONE_OF_EACH, length: 3, perPerson: 2 });
      for (const id of ['a1', 'a2', 'a2']) await front.add(job(id));
      await expect(front.add(job('a3'))).rejects.toThrow(/You have 2 requests/);
      await front.add(job('b1'));
      await expect(front.add(job('c1'))).rejects.toThrow(FootnoteError);
      await finish('a1');
      await expect.poll(() => front.add(job('a3'))).toBeUndefined();
    });
  });

  describe('stops and notices', () => {
    it('stops a running job from another process', async () => {
      const { front, started } = await setUp();
      await front.add(job('a1'));
      const { signal } = await started('a1');
      expect(await front.stop('a1')).toBe(true);
      await front.idle();
      expect(signal.reason).toBeInstanceOf(Stopped);
      expect([await front.stop('a1'), await front.notify('a1', 'late')]).toEqual([false, false]);
    });

    it('hands a stopped job over at once, already aborted, and keeps the rest waiting', async () => {
      const { front, starts, started } = await setUp(ONE_OF_EACH);
      for (const id of ['a1', 'a2', 'a3']) await front.add(job(id, here));
      await started('a1');
      await front.stop('a2');
      expect((await started('a2')).bornAborted).toBe(true);
      await expect.poll(() => front.jobsIn('here')).toEqual(['a1', 'a3']);
      expect(starts).toEqual(['a1', 'a2']);
    });

    it('delivers each notice once and in order, those sent while the job waited too', async () => {
      const { front, started, finish } = await setUp();
      for (const id of ['a1', 'a2']) await front.add(job(id, here));
      await front.notify('a2', 'early');
      await finish('a1');
      const { notices } = await started('a2');
      for (const notice of ['more', 'more']) await front.notify('a2', notice);
      await expect.poll(() => notices).toEqual(['early', 'more', 'more']);
    });
  });

  describe('resuming', () => {
    it('suspends its jobs on closing, and resumes them without counting an attempt', async () => {
      const { address, front, back, starts, started } = await setUp();
      for (const id of ['a1', 'a2']) await front.add(job(id, here));
      const { signal } = await started('a1');
      await Promise.all([back.close(), front.close()]);
      expect(signal.reason).toBeInstanceOf(Suspended);
      expect(starts).toEqual(['a1']);

      const next = workOn(await open(address));
      await next.finish('a1');
      await next.started('a2');
    });

    it('remembers a stop across a restart', async () => {
      const address = await newAddress();
      const first = await open(address);
      await first.add(job('a1'));
      await first.stop('a1');
      await first.close();
      const run = await workOn(await open(address)).started('a1');
      expect([run.bornAborted, run.signal.reason]).toEqual([true, expect.any(Stopped)]);
    });

    it('tries a job again when its handler throws, while a long job stays with its worker', async () => {
      const { address, front, starts, started } = await setUp();
      for (const id of ['long', 'a1']) await front.add(job(id));
      const [long, failing] = [await started('long'), await started('a1')];
      const rival = workOn(await open(address));
      failing.fail(new Error('a bug'));
      // The retry waits for a hold to lapse, so the long job has outlived its own first hold by then.
      await expect.poll(() => [...starts, ...rival.starts].sort()).toEqual(['a1', 'a1', 'long']);
      await (rival.starts.length > 0 ? rival.started : started)('a1', 2);
      expect(long.signal.aborted).toBe(false);
    });

    it('takes a job up after kill -9, one attempt higher, and leaves cleanly when asked', async () => {
      const address = await newAddress();
      const first = await startWorker(address);
      const front = await open(address);
      await front.add(job('endless'));
      await first.said('start endless 1');
      await front.close();
      await first.kill();

      const second = await startWorker(address);
      await second.said('start endless 2');
      second.child.stdin.end();
      expect(await second.exited).toBe(0);
      expect(second.lines).toContain('end endless Suspended');
    });

    it('makes a worker that froze let go of the job that another has taken', async () => {
      const address = await newAddress();
      const frozen = await startWorker(address);
      const queue = await open(address);
      await queue.add(job('endless', here));
      await frozen.said('start endless 1');
      frozen.child.kill('SIGSTOP');
      const { signal } = await workOn(queue).started('endless', 2);

      frozen.child.kill('SIGCONT');
      await frozen.said('end endless Suspended');
      frozen.child.stdin.end();
      await frozen.exited;
      expect([await queue.jobsIn('here'), signal.aborted]).toEqual([['endless'], false]);
    });

    it('loses nothing, and keeps the order, when one of two workers is killed', async () => {
      const address = await newAddress();
      const workers = await Promise.all([startWorker(address), startWorker(address)]);
      const front = await open(address);
      const ids = Array.from({ length: 120 }, (_, n) => `${n}`);
      const adding = Promise.all(ids.map((id) => front.add(job(id, { conversation: `${+id % 6}`, person: id }))));
      await expect.poll(() => workers.some(({ lines }) => lines.length > 30)).toBe(true);
      const [victim, survivor] = workers.toSorted((a, b) => b.lines.length - a.lines.length);
      await victim.kill();
      await adding;
      await front.idle();
      survivor.child.stdin.end();
      await survivor.exited;

      const lines = [...victim.lines, ...survivor.lines];
      expect(ids.filter((id) => !lines.includes(`end ${id} done`))).toEqual([]);
      const starts = lines.filter((line) => line.startsWith('start'));
      expect(new Set(starts).size).toBe(starts.length);
      const ended = survivor.lines.filter((line) => line.startsWith('end')).map((line) => Number(line.split(' ')[1]));
      const byConversation = ended.toSorted((a, b) => (a % 6) - (b % 6));
      expect(byConversation).toEqual(ended.toSorted((a, b) => (a % 6) - (b % 6) || a - b));
    });
  });
}
