import { FootnoteError } from '../src/core/errors.ts';

/** Aborts on Ctrl-C, and sets the exit code that shells expect of it. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  process.once('SIGINT', () => {
    process.exitCode = 130;
    controller.abort(new FootnoteError('Stopped.'));
  });
  return controller.signal;
}
