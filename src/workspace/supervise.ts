import { createInterface } from 'node:readline';
import { FootnoteError } from '../core/errors.ts';
import { answerGuest } from './answer-guest.ts';
import type { FromGuest, Job, Outcome, ToGuest } from './guest/messages.ts';
import { startGuest } from './start-guest.ts';
import type { Workspace } from './workspace.ts';

export interface Limits {
  ms: number;
  bytes: number;
}

export interface Ending {
  outcome?: Outcome;
  exceeded?: keyof Limits;
}

export type Program = Pick<Job, 'language' | 'source'>;

/** The share of its time after which Python is interrupted, ahead of the kill. */
const INTERRUPT_AFTER = 0.95;

/** Runs a program in a process of its own, which is dead by the time this returns. */
export async function supervise(
  workspace: Workspace,
  program: Program,
  limits: Limits,
  signal: AbortSignal,
): Promise<Ending> {
  const files = await workspace.list();
  const guest = await startGuest();
  const interruptAt = Date.now() + limits.ms * INTERRUPT_AFTER;
  const gone = new AbortController();
  let ending: Ending | undefined;

  function end(how: Ending): void {
    ending ??= how;
    guest.kill('SIGKILL');
  }
  // Sending fails only when the guest has died, which its `close` event tells.
  const send = (message: ToGuest): boolean => guest.send(message, () => {});
  const stop = (): void => end({});
  const timer = setTimeout(end, limits.ms, { exceeded: 'ms' });
  signal.addEventListener('abort', stop);

  try {
    await new Promise((resolve, reject) => {
      guest.on('close', resolve).on('error', reject);
      if (!guest.pid || !guest.stdout || signal.aborted) return stop();
      createInterface(guest.stdout).on('line', (used) => Number(used) > limits.bytes && end({ exceeded: 'bytes' }));
      guest.on('message', (message: FromGuest) => {
        if ('outcome' in message)
          return end({ outcome: message.outcome, exceeded: Date.now() >= interruptAt ? 'ms' : undefined });
        const { id, question } = message;
        answerGuest(workspace, question, gone.signal).then(
          (bytes) => send({ id, bytes }),
          (error) =>
            send({ id, error: error instanceof FootnoteError ? error.message : 'The file could not be read.' }),
        );
      });
      send({ job: { ...program, files, interruptAt } });
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
    gone.abort();
  }
  signal.throwIfAborted();
  return ending ?? {};
}
