import { isRefusal } from '../../chat/adapter.ts';
import type { Chat } from '../../chat/chat.ts';
import { DAY, HOUR, MINUTE } from '../../core/clock.ts';
import { FootnoteError } from '../../core/errors.ts';
import { tell } from './post.ts';
import type { Watch } from './watches.ts';

/** The owner or the channel seems to be gone. The message follows "Paused because". */
export class Gone extends FootnoteError {}

/** A weekly watch should not lose a week to a short outage. After these, it tries once a day. */
const RETRIES = [10 * MINUTE, 2 * HOUR];

export interface Setback extends Pick<Watch, 'failures' | 'paused'> {
  retryIn: number;
}

/** Decides what becomes of a watch whose turn failed, and tells its owner when that is due. */
export async function setBack(watch: Watch, error: unknown, chat: Chat): Promise<Setback> {
  const { topic, owner } = watch;
  const failures = watch.failures + 1;
  const retryIn = RETRIES[watch.failures] ?? DAY;
  const cause = error instanceof FootnoteError ? error.message : 'Something went wrong on my side; my log has more.';
  const isTold = (words: string): Promise<boolean> =>
    tell(watch, `${owner.name}'s watch on “${topic}” ${words}`, chat).then(
      () => true,
      () => false,
    );

  // A look-up that failed once looks the same as an owner or a channel that is gone.
  const paused = isRefusal(error) ? `I may not post there. ${cause}` : error instanceof Gone && failures > 1 && cause;
  if (paused) {
    // A platform that cannot take the message is down, which explains the rest.
    const isDown = !(await isTold(`is paused because ${paused} /footnote watches resumes or deletes it.`));
    return isDown ? { failures: watch.failures, retryIn } : { failures, retryIn, paused };
  }
  if (failures !== RETRIES.length + 1) return { failures, retryIn };
  const words = `has failed ${failures} times in a row, so it may be missing news. ${cause} I will keep trying, without saying this again.`;
  return { failures: (await isTold(words)) ? failures : watch.failures, retryIn };
}
