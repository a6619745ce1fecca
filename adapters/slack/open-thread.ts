import { ChatError, isUnknown } from '../../src/chat/adapter.ts';
import { HOUR, SECOND } from '../../src/core/clock.ts';
import type { Place } from '../../src/core/place.ts';
import type { Request } from '../../src/core/request.ts';
import { clip } from '../../src/core/words.ts';
import { escapeLine } from '../../src/reports/markdown-text.ts';
import { orElse, placeOf } from './describe.ts';
import { NOT_INVITED, refusedWith } from './failure.ts';
import { timestampOf } from './message-id.ts';
import { find, post } from './messages.ts';
import { directMessages, whisper } from './replies.ts';
import type { Slack } from './slack.ts';

const TITLE_LENGTH = 2000;
const ATTEMPTS = 4;

export async function openThread(slack: Slack, request: Request, title: string): Promise<Place> {
  const { place, about, replyHandle } = request;
  const channel = await orElse(
    slack.directory
      .channel(place.channel)
      .catch((error) => (refusedWith(error, /^channel_not_found$/) ? { is_member: false } : undefined)),
    undefined,
  );
  // Commands and the message menu work everywhere, also where the bot cannot answer.
  if (replyHandle && channel?.is_member === false && place.audience.kind !== 'direct') {
    if (!place.channel.startsWith('D')) throw new ChatError('refused', NOT_INVITED);
    return moveToDirectMessages(slack, request);
  }
  const isFlat = channel && 'is_non_threadable' in channel && channel.is_non_threadable;
  if (place.thread || place.audience.kind === 'direct' || isFlat) return place;
  const root = replyHandle ? (about?.id ?? (await postTitle(slack, request, title))) : request.id;
  return { ...place, thread: timestampOf(root) };
}

/** No app can be added to a DM between two people. */
async function moveToDirectMessages(slack: Slack, request: Request): Promise<Place> {
  const { channel } = await directMessages(slack, request.author.id);
  await whisper(slack, request, { text: "I can't post in this conversation, so I'll answer in my DM with you." });
  return placeOf(slack, channel);
}

/** A command leaves no message to hang a thread from. */
async function postTitle(slack: Slack, { id, author, place }: Request, title: string): Promise<string> {
  const message = {
    key: `thread:${id}`,
    text: escapeLine(clip(title, TITLE_LENGTH)) || 'Research',
    footer: clip(`Asked by ${author.name}`, 200),
  };
  const isNew = slack.newCommands.delete(id);
  const since = slack.clock.now() - (isNew ? 0 : HOUR);
  for (let attempt = 1; ; attempt++) {
    try {
      const earlier = isNew && attempt === 1 ? undefined : await find(slack, place, message, since);
      return earlier ?? (await post(slack, place, message));
    } catch (error) {
      if (!isUnknown(error) || attempt === ATTEMPTS) throw error;
      await slack.clock.sleep((attempt * SECOND) / 2);
    }
  }
}
