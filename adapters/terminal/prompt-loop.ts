import { createInterface } from 'node:readline';
import { FootnoteError } from '../../src/core/errors.ts';
import type { Respond } from './converse.ts';
import { printable } from './printable.ts';

/** Lines that come closer together than this were pasted, and are one message. */
const PASTE_MS = 15;

/** Reads lines until the input ends. Ctrl-C stops a turn, clears a line, or with nothing to clear, leaves. */
export async function promptLoop(respond: Respond): Promise<void> {
  const terminal = Boolean(process.stdin.isTTY);
  const reader = createInterface({ input: process.stdin, output: terminal ? process.stderr : undefined, terminal });
  let turn: AbortController | undefined;
  let turns: Promise<void> = Promise.resolve();
  let pasted: string[] = [];
  let pasting: NodeJS.Timeout | undefined;
  let isOpen = true;

  async function take(message: string): Promise<void> {
    if (/^\/(exit|quit)$/.test(message)) return reader.close();
    turn = new AbortController();
    try {
      if (message) await respond(message, turn.signal);
    } catch (error) {
      if (!(error instanceof FootnoteError)) throw error;
      console.error(printable(error.message));
      if (!terminal) process.exitCode = 1;
    }
    turn = undefined;
    if (!terminal || !isOpen) return;
    if (message) console.error();
    reader.prompt(true);
  }

  return new Promise((resolve, reject) => {
    function submit(): void {
      const message = pasted.join('\n').trim();
      pasted = [];
      turns = turns.then(() => take(message));
      turns.catch(reject);
    }

    reader.on('line', (line) => {
      pasted.push(line);
      clearTimeout(pasting);
      if (terminal) pasting = setTimeout(submit, PASTE_MS);
      else submit();
    });
    reader.on('SIGINT', () => {
      if (turn) turn.abort(new FootnoteError('Stopped.'));
      else if (reader.line) for (const name of ['e', 'u']) reader.write(null, { ctrl: true, name });
      else reader.close();
    });
    reader.on('close', () => {
      isOpen = false;
      clearTimeout(pasting);
      submit();
      resolve(turns);
    });
    if (terminal) reader.prompt();
  });
}
