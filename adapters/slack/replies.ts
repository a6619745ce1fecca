import { randomUUID } from 'node:crypto';
import type { Message } from '../../src/chat/adapter.ts';
import { SECOND } from '../../src/core/clock.ts';
import type { Address } from '../../src/core/place.ts';
import type { NamedFile, Request } from '../../src/core/request.ts';
import { post, postTo, upload } from './messages.ts';
import { NO_PREVIEWS, sendRendered } from './render.ts';
import type { Slack } from './slack.ts';

export async function replyPrivately(
  slack: Slack,
  request: Request,
  message: Message,
  file?: NamedFile,
): Promise<void> {
  // A message that only one person sees cannot carry a file.
  if (!file && (await whisper(slack, request, message))) return;
  const dm = await directMessages(slack, request.author.id);
  await post(slack, dm, { ...message, key: randomUUID() });
  if (!file) return;
  await upload(slack, dm, { ...file, key: randomUUID() });
  if (dm.channel !== request.place.channel) await whisper(slack, request, { text: 'I sent it to you in a DM.' });
}

export async function directMessages({ api, team }: Slack, user: string): Promise<Address> {
  const { channel } = await api.retrying('conversations.open', (web) => web.conversations.open({ users: user }));
  return { platform: 'slack', team, channel: channel?.id ?? '' };
}

/** Shows a message to the author alone, where they asked. Resolves to whether Slack took it. */
export async function whisper({ api }: Slack, request: Request, message: Message): Promise<boolean> {
  const { author, place, replyHandle } = request;

  // Works where the bot is not a member, but only five times, for half an hour, and outside threads.
  const byHandle = async (): Promise<boolean> =>
    replyHandle !== undefined &&
    sendRendered(message, (rendered) => {
      const body = { ...rendered, ...NO_PREVIEWS, response_type: 'ephemeral', replace_original: false };
      return postTo(replyHandle, Buffer.from(JSON.stringify(body)), 'application/json', 15 * SECOND);
    });

  const asMember = (): Promise<boolean> =>
    sendRendered(message, (rendered) =>
      api.once('chat.postEphemeral', (web) =>
        web.chat.postEphemeral({ channel: place.channel, thread_ts: place.thread, user: author.id, ...rendered }),
      ),
    ).then(
      () => true,
      () => false,
    );

  const [first, second] = place.thread ? [asMember, byHandle] : [byHandle, asMember];
  return (await first()) || second();
}
