import { printable } from '../../adapters/terminal/printable.ts';
import { SECOND } from '../../src/core/clock.ts';
import { FootnoteError } from '../../src/core/errors.ts';
import { withDeadline } from '../../src/web/waiting.ts';

const MARKS = { ok: '✓', off: '-', note: '!', fault: '✗' };

/** `off` is not set up, and a `note` works but could be better. Only a `fault` needs mending, and its text says how. */
export interface Finding {
  state: keyof typeof MARKS;
  text: string;
}

/** A FootnoteError that it throws counts as a fault. */
export type Check = (signal: AbortSignal) => Promise<Finding>;

export const ok = (text: string): Finding => ({ state: 'ok', text });
export const off = (text: string): Finding => ({ state: 'off', text });
export const note = (text: string): Finding => ({ state: 'note', text });
export const fault = (text: string): Finding => ({ state: 'fault', text });

export async function runCheck(check: Check, ms = 20 * SECOND): Promise<Finding> {
  const error = new FootnoteError(
    `No answer in ${ms / SECOND} seconds. Check the network and how busy this machine is, and try again.`,
  );
  try {
    return await withDeadline({ ms, error }, check);
  } catch (error) {
    if (error instanceof FootnoteError) return fault(error.message);
    const { code, name } = error as NodeJS.ErrnoException;
    return fault(`The check itself failed (${code ?? name}). Reinstall Footnote, and report it if it lasts.`);
  }
}

/** Several findings as one, which is as grave as the gravest and leaves out the lesser. */
export function gravest(findings: Finding[]): Finding {
  const states = ['fault', 'note', 'ok'] as const;
  const state = states.find((state) => findings.some((finding) => finding.state === state)) ?? 'off';
  const texts = findings.filter((finding) => finding.state === state).map(({ text }) => text);
  return { state, text: [...new Set(texts)].join(' ') };
}

export function lineOf({ state, text }: Finding, label = ''): string {
  return `${MARKS[state]} ${label}${printable(text).replace(/\s+/g, ' ')}`;
}

export function listOf(items: string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

/** Ends the process once its output is written. A check that passed its deadline may still hold a socket or a timer. */
export function leave(): void {
  process.stdout.write('', () => process.exit());
}
