import {
  type APIAttachment,
  type APIEmbed,
  type APIMessage,
  type APIMessageComponent,
  ComponentType,
  MessageType,
} from 'discord.js';
import type { Said } from '../../src/core/request.ts';
import { personOf } from './describe.ts';
import type { Discord } from './discord.ts';
import { plainText } from './markup.ts';

type Body = Pick<APIMessage, 'content' | 'embeds' | 'components' | 'poll'>;

export const CONTENT_SWITCH =
  'The owner of the app can switch on Bot > Message Content Intent at https://discord.com/developers/applications and restart Footnote.';

/** Joins, pins and the like are messages too. */
export function isSpeech({ type }: APIMessage): boolean {
  const { Default, Reply, ChatInputCommand, ContextMenuCommand } = MessageType;
  return [Default, Reply, ChatInputCommand, ContextMenuCommand].includes(type);
}

/** Nobody can send an empty message, so one that arrives empty was blanked for want of the Message Content intent. */
export function isBlanked(message: APIMessage): boolean {
  const { embeds, sticker_items = [] } = message;
  const things = embeds.length + sticker_items.length + attachmentsOf(message).length;
  return isSpeech(message) && things === 0 && !wordsOf(message);
}

export function attachmentsOf({ attachments, message_snapshots = [] }: APIMessage): APIAttachment[] {
  return [...attachments, ...message_snapshots.flatMap(({ message }) => message.attachments ?? [])];
}

export async function saidOf(
  discord: Discord,
  message: APIMessage & { member?: { nick?: string | null } },
  team: string | undefined,
): Promise<Said> {
  const files = attachmentsOf(message).map(({ id, url, filename, size, content_type }) => {
    const path = `${message.channel_id}/${message.id}/${id}`;
    discord.fileUrls.set(path, url);
    return { id: path, name: filename, size, contentType: content_type };
  });
  const text = await plainText(discord, wordsOf(message), team, message.mentions);
  return { id: message.id, author: personOf(message.author, message.member), text, files };
}

function wordsOf(message: APIMessage): string {
  const forwards = (message.message_snapshots ?? []).map((snapshot) => bodyText(snapshot.message));
  return lines(bodyText(message), ...forwards.map((text) => text && `Forwarded:\n${text}`));
}

function bodyText({ content, embeds = [], components = [], poll }: Body): string {
  return lines(
    content,
    // The other types are previews of links, whose words are the page's and not the author's.
    ...embeds.filter(({ type = 'rich' }) => type === 'rich').map(embedText),
    ...components.map(componentText),
    poll?.question.text,
    ...(poll?.answers ?? []).map(({ poll_media }) => `- ${poll_media.text}`),
  );
}

function embedText({ author, title, url, description, fields = [], footer }: APIEmbed): string {
  const rows = fields.map(({ name, value }) => `${name}: ${value}`);
  return lines(author?.name, title, url, description, ...rows, footer?.text);
}

function componentText(component: APIMessageComponent): string {
  if (component.type === ComponentType.TextDisplay) return component.content;
  return 'components' in component ? lines(...component.components.map(componentText)) : '';
}

const lines = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('\n');
