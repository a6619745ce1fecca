import { EventEmitter, once } from 'node:events';
import { MINUTE, SECOND } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import { count } from '../core/words.ts';
import { MB, megabytes } from './limits.ts';
import { normalisePath } from './paths.ts';
import { type Ending, type Limits, type Program, supervise } from './supervise.ts';
import type { Workspace } from './workspace.ts';

export interface Execution {
  /** What the code printed, then its errors. The middle of a long output is left out. */
  output: string;
  exitCode: number;
  /** The files that were written or deleted. */
  changed: string[];
  /** The limit that ended the run or kept its files from being saved, in words for the model. */
  limit?: string;
}

const LIMITS: Limits = { ms: MINUTE, bytes: 1024 * MB };
const MAX_AT_ONCE = 4;
/** What a shell reports for a process that was killed. */
const KILLED = 137;

let running = 0;
const turns = new EventEmitter().setMaxListeners(0);

async function inTurn<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  while (running >= MAX_AT_ONCE) await once(turns, 'free', { signal }).catch(() => signal.throwIfAborted());
  running++;
  try {
    return await work();
  } finally {
    running--;
    turns.emit('free');
  }
}

function causeOf({ outcome, exceeded }: Ending, limits: Limits): string | undefined {
  const useLess = 'Go through the data a row at a time instead of holding it all.';
  if (exceeded === 'ms')
    return `The code was stopped at its time limit of ${count(limits.ms / SECOND, 'second')}. Do less in one run.`;
  if (exceeded === 'bytes') return `The code was stopped at its memory limit of ${megabytes(limits.bytes)}. ${useLess}`;
  if (!outcome)
    return 'The sandbox crashed. Try less data at a time; if even `echo` fails, Footnote needs reinstalling.';
  // Python's heap is smaller than the process's limit.
  if (outcome.exitCode !== 0 && /^MemoryError$/m.test(outcome.output)) return `Python ran out of memory. ${useLess}`;
  return outcome.refusal;
}

async function run(workspace: Workspace, program: Program, signal: AbortSignal, limits: Limits): Promise<Execution> {
  const ending = await inTurn(signal, () => supervise(workspace, program, limits, signal));
  const { output = '', exitCode = KILLED, changes = [] } = ending.outcome ?? {};
  const unsaved = (cause: string): Execution => ({
    output,
    exitCode: exitCode || 1,
    changed: [],
    limit: `${cause} No files were changed.`,
  });
  const cause = causeOf(ending, limits);
  if (cause) return unsaved(cause);
  try {
    // What is there counts as evidence, and its addresses may be opened.
    if (changes.some(({ path }) => normalisePath(path).startsWith('uploads/'))) {
      return unsaved('uploads/ holds what people sent, and stays as it is. Write to workspace/ or outputs/.');
    }
    return { output, exitCode, changed: changes.length > 0 ? await workspace.apply(changes) : [] };
  } catch (error) {
    if (error instanceof FootnoteError) return unsaved(error.message);
    throw error;
  }
}

/** Prints the value of a closing expression, as a notebook would. Code that fails is a result; an abort rejects. */
export function runPython(
  workspace: Workspace,
  code: string,
  signal: AbortSignal,
  limits: Limits = LIMITS,
): Promise<Execution> {
  return run(workspace, { language: 'python', source: code }, signal, limits);
}

export function runCommand(
  workspace: Workspace,
  command: string,
  signal: AbortSignal,
  limits: Limits = LIMITS,
): Promise<Execution> {
  return run(workspace, { language: 'shell', source: command }, signal, limits);
}
