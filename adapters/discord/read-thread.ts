import { type APIMessage, ChannelType, RESTJSONErrorCodes as Code, Routes } from 'discord.js';
import type { Thread } from '../../src/chat/adapter.ts';
import { FootnoteError } from '../../src/core/errors.ts';
import type { Address } from '../../src/core/place.ts';
import { tolerate } from './api.ts';
import type { Discord } from './discord.ts';
import { PAGE } from './messages.ts';
import { channelId, obstacleTo } from './permissions.ts';
import { CONTENT_SWITCH, isBlanked, isSpeech, saidOf } from './said.ts';

export async function readThread(discord: Discord, at: Address): Promise<Thread> {
  const { api, directory } = discord;
  try {
    const obstacle = await obstacleTo(directory, 'read messages', at);
    if (obstacle) throw obstacle;
    const query = new URLSearchParams({ limit: String(PAGE) });
    const [me, first, latest = []] = await Promise.all([
      directory.me(),
      firstMessage(discord, at),
      api.get<APIMessage[]>(Routes.channelMessages(channelId(at)), { query }).catch(tolerate(Code.UnknownChannel)),
    ]);
    const all = [...(first ? [first] : []), ...latest.filter(({ id }) => id !== first?.id).reverse()].filter(isSpeech);

    const readable = all.filter((message) => !isBlanked(message));
    const messages = await Promise.all(
      readable.map(async (message) => ({
        ...(await saidOf(discord, message, at.team)),
        ours: message.author.id === me.id,
      })),
    );
    // The bot's own "thinking…" is empty too.
    if (!all.some((message) => isBlanked(message) && message.author.id !== me.id)) return { messages };
    return { messages, withheld: `Discord hides the messages here that don't mention me. ${CONTENT_SWITCH}` };
  } catch (error) {
    const withheld = error instanceof FootnoteError ? error.message : "I couldn't read this thread. Try again.";
    return { messages: [], withheld };
  }
}

/** It shares the thread's id, and lies in the parent channel unless the thread is a forum post. */
async function firstMessage(
  { api, directory }: Discord,
  { channel, thread }: Address,
): Promise<APIMessage | undefined> {
  if (!thread || thread === channel) return;
  const { type } = await directory.channel(channel);
  const home = type === ChannelType.GuildForum || type === ChannelType.GuildMedia ? thread : channel;
  return api.get<APIMessage>(Routes.channelMessage(home, thread)).catch(tolerate(Code.UnknownMessage));
}
