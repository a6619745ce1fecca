import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Job } from '../../../src/runs/queue/queue.ts';
import { type Board, EMPTY_BOARD, schedule, without } from '../../../src/runs/queue/schedule.ts';
import { job, ONE_OF_EACH } from './harness.ts';

function plus(board: Board, job: Job): Board {
  return { ...board, jobs: [...board.jobs, { ...job, started: false, stopped: false, attempts: 0, notices: [] }] };
}

const runningOn = (board: Board) => board.jobs.filter(({ started }) => started);

it('starts only the first job of a conversation, fills every slot it can, and numbers the rest', () => {
  const slots = { short: 3, report: 2, deep: 1 };
  const kinds = ['short', 'report', 'deep'] as const;
  const arrival = fc.record({
    conversation: fc.constantFrom(...'12345678'),
    person: fc.constantFrom(...'abcd'),
    kind: fc.constantFrom(...kinds),
  });
  const events = fc.array(fc.oneof({ arbitrary: arrival, weight: 2 }, { arbitrary: fc.nat(), weight: 1 }), {
    size: 'medium',
  });

  const property = fc.property(events, (events) => {
    let board = EMPTY_BOARD;
    for (const [index, event] of events.entries()) {
      const running = runningOn(board);
      if (typeof event !== 'number') board = plus(board, { id: `${index}`, ...event });
      else if (running.length > 0) board = without(board, running[event % running.length]);
      const next = schedule(board, slots);
      board = next.board;

      const heads = board.jobs.filter((job) => job === board.jobs.find((j) => j.conversation === job.conversation));
      expect(runningOn(board).every((job) => heads.includes(job))).toBe(true);
      for (const kind of kinds) {
        const ready = heads.filter((job) => job.kind === kind);
        const places = ready.flatMap(({ id }) => next.standings.get(id)?.place ?? []).sort((a, b) => a - b);
        expect(ready.length - places.length).toBe(Math.min(ready.length, slots[kind]));
        expect(places).toEqual(places.map((_, index) => index + 1));
      }
      expect(board.turns.length).toBeLessThanOrEqual(board.jobs.length);
    }
    expect(schedule(board, slots).board).toEqual(board);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it('does not let a stream of newcomers starve someone who has had a turn', () => {
  const settle = (board: Board) => schedule(board, ONE_OF_EACH.slots).board;
  let board = settle(plus(plus(EMPTY_BOARD, job('a1')), job('a2')));
  const order = [];
  for (const id of ['b1', 'c1', 'd1', 'e1']) {
    board = settle(plus(board, job(id)));
    const [running] = runningOn(board);
    order.push(running.id);
    board = settle(without(board, running));
  }
  expect(order).toEqual(['a1', 'b1', 'a2', 'c1']);
});
