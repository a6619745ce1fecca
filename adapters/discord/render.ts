import {
  type APIActionRowComponent,
  type APIAllowedMentions,
  type APIButtonComponent,
  ButtonStyle,
  ComponentType,
  MessageFlags,
  type RawFile,
} from 'discord.js';
import type { Button, Message } from '../../src/chat/adapter.ts';
import type { NamedFile } from '../../src/core/request.ts';
import { discordMarkdown } from './markdown.ts';

const CONTENT_LENGTH = 2000;
const LABEL_LENGTH = 80;
const BUTTONS_PER_ROW = 5;

/** What is left for the text beside the longest footer and ping. */
export const TEXT_LENGTH = CONTENT_LENGTH - 230;

export interface Body {
  content: string;
  components: APIActionRowComponent<APIButtonComponent>[];
  allowed_mentions: APIAllowedMentions;
  flags: number;
}

export function render({ text, footer, notify, buttons = [] }: Message): Body {
  // A heading, a list, a quote or a fence works only at the start of a line.
  const ping = notify ? `<@${notify}>${/^\p{L}/u.test(text) ? ' ' : '\n'}` : '';
  const join = (body: string, small?: string): string => `${ping}${body}${small ? `\n-# ${small}` : ''}`.trim();
  const polished = join(discordMarkdown(text), footer && literal(footer));
  return {
    // Escapes add length, and rough formatting is better than a refusal.
    content: polished.length <= CONTENT_LENGTH ? polished : join(text, footer),
    components: rows(buttons),
    allowed_mentions: { parse: [], users: notify ? [notify] : [] },
    flags: MessageFlags.SuppressEmbeds,
  };
}

export function rawFile({ name, bytes, contentType }: NamedFile): RawFile {
  return { name, data: bytes, contentType };
}

/** One line that shows as typed. Addresses are left alone, since a backslash would become part of them. */
export function literal(text: string): string {
  return oneLine(text).replace(/(https?:\/\/\S+)|[\\*_~`|[<]/g, (sign, address) => address ?? `\\${sign}`);
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** At most `length` UTF-16 units, cut between whole characters. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, new Intl.Segmenter().segment(text).containing(length - 1)?.index)}…`;
}

function rows(buttons: Button[]): Body['components'] {
  const all = buttons.map(
    ({ label, action, danger }): APIButtonComponent => ({
      type: ComponentType.Button,
      style: danger ? ButtonStyle.Danger : ButtonStyle.Secondary,
      label: clip(label, LABEL_LENGTH),
      custom_id: action,
    }),
  );
  return Array.from({ length: Math.ceil(all.length / BUTTONS_PER_ROW) }, (_, row) => ({
    type: ComponentType.ActionRow,
    components: all.slice(row * BUTTONS_PER_ROW, (row + 1) * BUTTONS_PER_ROW),
  }));
}
