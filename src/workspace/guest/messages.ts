import type { Change, WorkspaceFile } from '../workspace.ts';

export interface Job {
  language: 'python' | 'shell';
  source: string;
  files: WorkspaceFile[];
  /** When Python is interrupted, in epoch milliseconds. What it printed until then is kept, which a kill would lose. */
  interruptAt: number;
}

export interface Outcome {
  output: string;
  exitCode: number;
  changes: Change[];
  /** Why the changes are too large to hand over. */
  refusal?: string;
}

/** All that the sandbox can ask of the bot: a file of its workspace, or the tables in some bytes. */
export type Question = { want: 'file'; path: string } | { want: 'tables'; path: string; bytes: Uint8Array };

export type Ask = (question: Question) => Promise<Uint8Array>;

export type ToGuest = { job: Job } | { id: number; bytes: Uint8Array } | { id: number; error: string };

export type FromGuest = { outcome: Outcome } | { id: number; question: Question };
