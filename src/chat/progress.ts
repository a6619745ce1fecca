import { type Clock, MINUTE } from '../core/clock.ts';
import type { Address } from '../core/place.ts';
import { clip } from '../core/words.ts';
import { escapeText } from '../reports/markdown-text.ts';
import { type Adapter, ChatError } from './adapter.ts';
import type { Outbox } from './outbox.ts';
import { STEP_SIGNS, type Step } from './steps.ts';

/** One message, edited in place. It never throws: a run is worth more than its progress. */
export interface Progress {
  /** Resolves once the message is there, so that the answer comes after it. */
  posted: Promise<void>;
  /** Says that the steps have changed. They are read when the platform next allows an edit. */
  refresh(): void;
  /** Shows these steps for good, after any edit that is still in flight. */
  finish(steps: Step[]): Promise<void>;
}

export type StartProgress = (at: Address, key: string, current: () => Step[]) => Progress;

const FINAL_ATTEMPTS = 5;

/** All the runs of one adapter share its allowance of edits. */
export function progressOn(adapter: Adapter, outbox: Outbox, clock: Clock): StartProgress {
  const { editIntervalMs, editsPerMinute, messageLength } = adapter.limits;
  let nextFreeEdit = 0;

  async function waitForTurn(lastChange: number): Promise<void> {
    await clock.sleep(Math.max(0, lastChange + editIntervalMs - clock.now()));
    const turn = Math.max(clock.now(), nextFreeEdit);
    nextFreeEdit = turn + MINUTE / editsPerMinute;
    await clock.sleep(turn - clock.now());
  }

  return (at, key, current) => {
    let final: Step[] | undefined;
    const wanted = (): string => render(final ?? current(), messageLength);
    let shown = wanted();
    let lastEdit = 0;
    const posting = outbox.post(at, { key, text: shown }).catch(() => undefined);
    let editing: Promise<unknown> = posting;
    let isQueued = false;

    /** Resolves to whether trying again could help. */
    async function edit(): Promise<boolean> {
      const id = await posting;
      if (id && wanted() !== shown) await waitForTurn(lastEdit);
      isQueued = false;
      const text = wanted();
      if (!id || text === shown) return false;
      try {
        shown = '';
        await adapter.edit(at, id, { text });
        shown = text;
        return false;
      } catch (error) {
        return error instanceof ChatError && error.outcome === 'unknown';
      } finally {
        lastEdit = clock.now();
      }
    }

    return {
      posted: posting.then(() => undefined),
      refresh() {
        if (isQueued || final) return;
        isQueued = true;
        editing = editing.then(edit);
      },
      async finish(steps) {
        final = steps;
        await editing;
        for (let attempt = 1; attempt <= FINAL_ATTEMPTS && (await edit()); attempt++);
      },
    };
  };
}

/** When the steps outgrow one message, the oldest give way. */
function render(steps: Step[], length: number): string {
  const lines = steps.flatMap(({ state, label, queries }) => [
    `${STEP_SIGNS[state]} ${escapeText(clip(label, 200))}`,
    ...queries.map((query) => `\u2003↳ ${escapeText(clip(query, 120))}`),
  ]);
  // Two spaces make a line break in Markdown.
  const from = (first: number): string =>
    [...(first > 0 ? [`(${first} earlier lines)`] : []), ...lines.slice(first)].join('  \n');
  const first = lines.findIndex((_, index) => from(index).length <= length);
  return first < 0 ? `${STEP_SIGNS.running} Starting` : from(first);
}
