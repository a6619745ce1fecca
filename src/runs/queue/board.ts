import { takeTurns } from '../../core/take-turns.ts';
import type { Store } from '../../store/store.ts';
import type { Limits, Standing } from './queue.ts';
import { type Board, EMPTY_BOARD, type Entry, schedule } from './schedule.ts';

export interface View {
  jobs: Entry[];
  standings: Map<string, Standing>;
}

/** The board in the store. A process's calls take effect in the order in which they were made. */
export interface SharedBoard {
  read(): Promise<View>;
  /** Saves the change along with the jobs that it lets start, and tells every process. */
  change(edit: (board: Board) => Board): Promise<View>;
  /** Changes one job, if it is there, and returns it as saved. */
  amend(id: string, edit: (job: Entry) => Partial<Entry>): Promise<Entry | undefined>;
}

/** `onView` sees each state that this process reads or writes, and never an older one after a newer one. */
export function shareBoard(store: Store, slots: () => Limits['slots'], onView: (view: View) => void): SharedBoard {
  const table = store.table<Board>('queue');
  const inTurn = takeTurns();

  function inOrder(step: () => Promise<View>): Promise<View> {
    return inTurn(async () => {
      const view = await step();
      onView(view);
      return view;
    });
  }

  async function save(edit: (board: Board) => Board): Promise<View> {
    let standings = new Map<string, Standing>();
    const { jobs } = await table.update('board', (saved = EMPTY_BOARD) => {
      const next = schedule(edit(saved), slots());
      standings = next.standings;
      return next.board;
    });
    // The change is saved, so it must not be reported as failed. Others find it when they next look.
    await store.bell.ring().catch(() => undefined);
    return { jobs, standings };
  }

  async function read(): Promise<View> {
    const saved = (await table.get('board')) ?? EMPTY_BOARD;
    const { board, standings } = schedule(saved, slots());
    // A worker that has joined since the last change has brought slots with it.
    const moreCanStart = board.jobs.some((job, index) => job.started !== saved.jobs[index]?.started);
    return moreCanStart ? save((board) => board) : { jobs: board.jobs, standings };
  }

  const change: SharedBoard['change'] = (edit) => inOrder(() => save(edit));
  return {
    read: () => inOrder(read),
    change,
    async amend(id, edit) {
      const { jobs } = await change((board) => ({
        ...board,
        jobs: board.jobs.map((job) => (job.id === id ? { ...job, ...edit(job) } : job)),
      }));
      return jobs.find((job) => job.id === id);
    },
  };
}
