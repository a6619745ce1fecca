import { FootnoteError } from '../../core/errors.ts';

export type Kind = 'short' | 'report' | 'deep';

export interface Job {
  /** The run's id. */
  id: string;
  conversation: string;
  person: string;
  kind: Kind;
}

export interface Standing {
  /** 1 is next. */
  place: number;
  /** Behind an earlier run in its conversation, or in the line for a slot of its kind. */
  reason: 'conversation' | 'busy';
}

export interface TakenJob {
  id: string;
  /** 1 at first, and one higher after each crash or handler that threw. A suspension does not count. */
  attempt: number;
  /** `listener` hears each notice once in each attempt, those sent before it was set included. */
  onNotice(listener: (notice: string) => void): void;
  /** Lets the next jobs have its slot and its conversation, while it finishes something that they need not wait for. */
  makeWay(): Promise<void>;
}

/** The job is done when this returns, unless it was suspended. If it throws, it is tried again in a few seconds. */
export type Handler = (job: TakenJob, signal: AbortSignal) => Promise<void>;

/** Every call works from any process on the same store. */
export interface Queue {
  /** Does nothing if the id is running or waiting. Refuses with a FootnoteError when the queue is full. */
  add(job: Job): Promise<void>;
  /** Starts taking jobs, those that an earlier process left unfinished included. */
  work(handler: Handler): void;
  /** Aborts the job's signal with `Stopped`, and starts the job if it was waiting. False if there is no such job. */
  stop(id: string): Promise<boolean>;
  /** Sends the job a few characters, such as a key in the store. False if there is no such job. */
  notify(id: string, notice: string): Promise<boolean>;
  /** The ids that are running or waiting, oldest first. */
  jobsIn(conversation: string): Promise<string[]>;
  /** Undefined unless the job is waiting. */
  standing(id: string): Promise<Standing | undefined>;
  /** Tells `listener` the standing now and at each change. The last call has undefined: the wait is over. */
  watch(id: string, listener: (standing: Standing | undefined) => void): void;
  /** Resolves when nothing is running or waiting, or the queue is closed. */
  idle(): Promise<void>;
  /** Stops taking jobs, aborts this process's handlers with `Suspended` and waits for them. The store stays open. */
  close(): Promise<void>;
}

/** A signal's reason when someone stopped the job. The handler should end it visibly. */
export class Stopped extends FootnoteError {
  constructor() {
    super('Stopped.');
  }
}

/** A signal's reason when the job will go on later or elsewhere. The handler should leave without a word. */
export class Suspended extends FootnoteError {
  constructor() {
    super('Paused for a restart. I will go on from here.');
  }
}

export interface Limits {
  /** Jobs that run side by side, for each worker. Each kind has its own, so that none waits behind a slower one. */
  slots: Record<Kind, number>;
  /** Jobs running or waiting. */
  length: number;
  perPerson: number;
}

export const LIMITS: Limits = { slots: { short: 8, report: 4, deep: 2 }, length: 500, perPerson: 25 };
