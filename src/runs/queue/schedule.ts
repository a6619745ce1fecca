import type { Job, Limits, Standing } from './queue.ts';

export interface Entry extends Job {
  /** It has its slot, and keeps it through crashes and restarts. */
  started: boolean;
  stopped: boolean;
  attempts: number;
  notices: string[];
  /** The attempt that took it last, which may have died since. */
  holder?: string;
  /** It is in nobody's way, and is here only so that a crash cannot cut its last work short. */
  aside?: boolean;
}

/** All that the queue knows. It is small enough to be one value in the store, so each change is atomic. */
export interface Board {
  /** Oldest first. */
  jobs: Entry[];
  /** Whose turn it is, first to last, as `kind:person`. */
  turns: string[];
}

export const EMPTY_BOARD: Board = { jobs: [], turns: [] };

/**
 * The scheduling rule: starts every job that may start, and gives the standing of the rest.
 * A job waits for the earlier ones of its conversation, and then for a slot of its kind. A stopped job waits for nothing.
 */
export function schedule(board: Board, slots: Limits['slots']): { board: Board; standings: Map<string, Standing> } {
  const standings = new Map<string, Standing>();
  const free = { ...slots };
  const ready: Entry[] = [];
  const countInConversation = counter();
  for (const job of board.jobs.filter(({ aside }) => !aside)) {
    const ahead = countInConversation(job.conversation);
    if (job.started || job.stopped) free[job.kind]--;
    else if (ahead > 0) standings.set(job.id, { place: ahead, reason: 'conversation' });
    else ready.push(job);
  }

  // Newcomers join at the back, and those with nothing left in the queue drop out.
  const present = new Set(board.jobs.map(turnOf));
  let turns = [...new Set([...board.turns, ...present])].filter((turn) => present.has(turn));
  const countInLine = counter();
  for (const job of inTurn(ready, turns)) {
    if (free[job.kind]-- > 0) turns = sendToBack(turns, job);
    else standings.set(job.id, { place: countInLine(job.kind) + 1, reason: 'busy' });
  }

  const jobs = board.jobs.map((job) => (job.started || standings.has(job.id) ? job : { ...job, started: true }));
  return { board: { jobs, turns }, standings };
}

/** Whoever came while the job ran goes before its owner's next one. */
export function setAside(board: Board, job: Job): Board {
  if (board.jobs.some(({ id, aside }) => id === job.id && aside)) return board;
  const jobs = board.jobs.map((entry) => (entry.id === job.id ? { ...entry, aside: true } : entry));
  return { jobs, turns: sendToBack(board.turns, job) };
}

export function without(board: Board, job: Job): Board {
  const { jobs, turns } = setAside(board, job);
  return { jobs: jobs.filter(({ id }) => id !== job.id), turns };
}

/** Everyone's first job, then everyone's second, and so on. */
function inTurn(jobs: Entry[], turns: string[]): Entry[] {
  const positions = new Map(turns.map((turn, position) => [turn, position]));
  const countRounds = counter();
  return jobs
    .map((job) => ({ job, rank: countRounds(turnOf(job)) * turns.length + (positions.get(turnOf(job)) ?? 0) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ job }) => job);
}

function turnOf({ kind, person }: Job): string {
  return `${kind}:${person}`;
}

function sendToBack(turns: string[], job: Job): string[] {
  const own = turnOf(job);
  return [...turns.filter((turn) => turn !== own), own];
}

/** Returns how often it has been given the key before. */
function counter(): (key: string) => number {
  const counts = new Map<string, number>();
  return (key) => {
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return count;
  };
}
