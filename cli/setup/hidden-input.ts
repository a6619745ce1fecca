import { on } from 'node:events';
import { createInterface } from 'node:readline';

export interface HiddenInput {
  /** Once the input has ended, every answer is empty. */
  ask(prompt: string): Promise<string>;
  close(): void;
}

/** Echo stays off between questions too, so that a key pasted early is not shown either. */
export function openHiddenInput(onInterrupt: () => void): HiddenInput {
  const terminal = process.stdin.isTTY === true;
  const reader = createInterface({ input: process.stdin, terminal, historySize: 0, crlfDelay: Infinity });
  const listen = (): AsyncIterator<string[]> => on(reader, 'line', { close: ['close'] });
  const piped = terminal ? undefined : listen();
  let isClosed = false;
  reader.on('SIGINT', onInterrupt).on('SIGCONT', () => reader.resume());
  reader.on('close', () => {
    isClosed = true;
  });
  process.once('SIGINT', onInterrupt);

  /** Lines from before the question are dropped: a paste's own line break and the Enter after it would skip a step. */
  async function nextTyped(): Promise<IteratorResult<string[]> | undefined> {
    if (isClosed) return;
    const lines = listen();
    return lines.next().finally(() => lines.return?.());
  }

  return {
    async ask(prompt) {
      process.stdout.write(prompt);
      const [line = ''] = (await (piped?.next() ?? nextTyped()))?.value ?? [];
      console.log(line.trim() ? '(hidden)' : '');
      return line.trim();
    },
    close: () => reader.close(),
  };
}
