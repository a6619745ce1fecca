import type { Clock } from '../core/clock.ts';
import type { Address } from '../core/place.ts';
import { clip } from '../core/words.ts';
import { escapeText } from '../reports/markdown-text.ts';
import { type Adapter, type Button, isRefusal, type Message } from './adapter.ts';
import { shareEdits } from './edit-allowance.ts';
import type { Outbox } from './outbox.ts';
import { STEP_SIGNS, type Step } from './steps.ts';

/** One message, posted when there is first a step to show, and edited in place. */
export interface Progress {
  /** Says that the steps have changed. They are read when the platform next allows an edit. */
  refresh(): void;
  /** Takes no more changes, and resolves once the message is there, so that the answer comes after it. */
  settle(): Promise<void>;
  /** Shows these steps for good, without the buttons, after any edit still in flight. Rejects in an outage. */
  finish(steps: Step[]): Promise<void>;
  /** Leaves the message as it is, for whoever goes on with the run. */
  leave(): Promise<void>;
}

export type StartProgress = (at: Address, key: string, current: () => Step[], buttons: Button[]) => Progress;

const FINAL_ATTEMPTS = 5;

/** All the runs of one adapter share its allowance of edits. */
export function progressOn(adapter: Adapter, outbox: Outbox, clock: Clock): StartProgress {
  const { editIntervalMs, editsPerMinute, messageLength } = adapter.limits;
  const allowance = shareEdits(editsPerMinute, clock);

  return (at, key, current, buttons) => {
    const live = new AbortController();
    const wanted = (): Message => ({ text: render(current(), messageLength), buttons });
    let posting: Promise<string | undefined> | undefined;
    let editing: Promise<unknown> = Promise.resolve();
    /** The text, when it is known: another process may have posted the message. */
    let shown: string | undefined;
    let lastEdit = 0;
    let isQueued = false;

    async function post(message: Message): Promise<string> {
      if (!(await outbox.wasTried(key))) {
        shown = message.text;
        lastEdit = clock.now();
      }
      return outbox.post(at, { key, ...message });
    }

    async function edit(id: string, message: Message): Promise<void> {
      shown = undefined;
      await outbox.edit(at, id, message).finally(() => {
        lastEdit = clock.now();
      });
      shown = message.text;
    }

    async function catchUp(): Promise<void> {
      const id = await posting;
      if (id && wanted().text !== shown) {
        await clock.sleep(Math.max(0, lastEdit + editIntervalMs - clock.now()), live.signal);
        await allowance.spare(live.signal);
      }
      isQueued = false;
      if (id && wanted().text !== shown && !live.signal.aborted) await edit(id, wanted());
    }

    async function leave(): Promise<void> {
      live.abort();
      await editing;
    }

    return {
      leave,
      refresh() {
        if (isQueued || live.signal.aborted || (!posting && current().length === 0)) return;
        isQueued = true;
        posting ??= post(wanted()).catch(() => undefined);
        editing = editing.then(catchUp).catch(() => undefined);
      },
      async settle() {
        live.abort();
        await posting;
      },
      async finish(steps) {
        await leave();
        const message = { text: render(steps, messageLength) };
        if (!(await outbox.wasTried(key))) return;
        for (let attempt = 1; ; attempt++) {
          try {
            const id = await post(message);
            await allowance.claim();
            return await edit(id, message);
          } catch (error) {
            if (isRefusal(error)) return;
            if (attempt === FINAL_ATTEMPTS) throw error;
            await clock.sleep(editIntervalMs);
          }
        }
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
  return first < 0 ? `${STEP_SIGNS.running} Working` : from(first);
}
