import type { Thread } from '../../src/chat/adapter.ts';
import { SECOND } from '../../src/core/clock.ts';
import { FootnoteError } from '../../src/core/errors.ts';
import type { Address } from '../../src/core/place.ts';
import { allPages } from './api.ts';
import type { SlackMessage } from './payloads.ts';
import { isSpeech, saidOf } from './said.ts';
import type { Slack } from './slack.ts';

const LATEST = 100;

export async function readThread(slack: Slack, at: Address): Promise<Thread> {
  try {
    const spoken = (await history(slack, at)).filter(isSpeech);
    const latest = spoken.filter(({ ts }, index) => ts === at.thread || index >= spoken.length - LATEST);
    const messages = await Promise.all(
      latest.map(async (message) => ({
        ...(await saidOf(slack, at.channel, message)),
        ours: message.user === slack.me,
      })),
    );
    return { messages };
  } catch (error) {
    const cause = error instanceof FootnoteError ? error.message : 'Try again.';
    return { messages: [], withheld: `I couldn't read the earlier messages here. ${cause}` };
  }
}

/** Oldest first: all since the time `since`, and without one, a whole thread or the end of a channel. */
export async function history({ api }: Slack, { channel, thread }: Address, since?: number): Promise<SlackMessage[]> {
  const oldest = since === undefined ? undefined : (Math.max(0, since) / SECOND).toFixed(6);
  const page = (paging: { cursor?: string; limit: number }): Promise<{ ok: boolean; messages?: object[] }> =>
    thread
      ? api.retrying('conversations.replies', (web) =>
          web.conversations.replies({ channel, ts: thread, oldest, ...paging }),
        )
      : api.retrying('conversations.history', (web) => web.conversations.history({ channel, oldest, ...paging }));
  const pages = thread || oldest ? await allPages(page) : [await page({ limit: LATEST })];
  const messages = pages.flatMap(({ messages = [] }) => messages as SlackMessage[]);
  // Each page of a thread repeats the message that it hangs from.
  return [...new Map(messages.map((message) => [message.ts, message])).values()].sort((a, b) => +a.ts - +b.ts);
}
