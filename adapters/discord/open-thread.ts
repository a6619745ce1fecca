import { ChannelType, RESTJSONErrorCodes as Code, Routes, SnowflakeUtil, ThreadAutoArchiveDuration } from 'discord.js';
import { isUnknown } from '../../src/chat/adapter.ts';
import type { Place } from '../../src/core/place.ts';
import type { Request } from '../../src/core/request.ts';
import { refusedWith } from './api.ts';
import type { Discord } from './discord.ts';
import { find, findOurs, post } from './messages.ts';
import { channelId, obstacleTo } from './permissions.ts';
import { clip, literal, oneLine, TEXT_LENGTH } from './render.ts';
import { type Reply, replyTo } from './replies.ts';

const NAME_LENGTH = 100;

export async function openThread(discord: Discord, request: Request, title: string): Promise<Place> {
  const { place } = request;
  const reply = replyTo(discord.api, request);
  const [threadable, obstacle] = await Promise.all([
    reply?.acknowledged !== 'click' && canHoldThread(discord, place),
    obstacleTo(discord.directory, 'post', place),
  ]);
  // A read-only channel may still allow threads.
  if (obstacle && !threadable) throw obstacle;
  if (reply?.acknowledged === 'click') return place;

  const name = oneLine(title) || 'Research';
  const anchor = reply ? (request.about?.id ?? (await showTitle(discord, request, reply, name))) : request.id;
  const opened = threadable && (await startThread(discord, place, anchor, name));
  if (obstacle && !opened) throw obstacle;

  const answerAt = opened ? { ...place, thread: anchor } : place;
  if (reply?.acknowledged === 'private' && (await reply.isThinking())) {
    await (opened ? reply.show({ text: `I'll answer in <#${anchor}>.` }) : reply.remove());
  }
  return answerAt;
}

async function canHoldThread({ directory }: Discord, place: Place): Promise<boolean> {
  if (!place.team || place.thread || (await obstacleTo(directory, 'start threads', place))) return false;
  const { type } = await directory.channel(channelId(place));
  return type === ChannelType.GuildText || type === ChannelType.GuildAnnouncement;
}

/** Resolves to the id of a message that everyone can see: the command's reply where that will do, or else a new one. */
async function showTitle(discord: Discord, { id, place }: Request, reply: Reply, title: string): Promise<string> {
  const message = { text: `**${clip(literal(title), TEXT_LENGTH - 4)}**`, key: `${id}:title` };
  const askedAt = SnowflakeUtil.timestampFrom(id);
  const shown =
    reply.acknowledged === 'public'
      ? ((await reply.show(message))?.id ??
        (await findOurs(discord, place, askedAt, (ours) => ours.interaction_metadata?.id === id)))
      : undefined;
  return shown ?? (await find(discord, place, message, askedAt)) ?? post(discord, place, message);
}

/** A thread takes the id of the message that it hangs from. */
async function startThread({ api }: Discord, place: Place, anchor: string, name: string): Promise<boolean> {
  const body = { name: clip(name, NAME_LENGTH), auto_archive_duration: ThreadAutoArchiveDuration.OneDay };
  try {
    await api.post(Routes.threads(place.channel, anchor), { body });
    return true;
  } catch (error) {
    if (isUnknown(error)) throw error;
    return refusedWith(error, Code.ThreadAlreadyCreatedForMessage);
  }
}
