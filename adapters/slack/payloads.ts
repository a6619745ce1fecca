import type { BlockButtonAction, MessageShortcut, SlashCommand } from '@slack/bolt';

/** What Footnote reads of a block, or of anything inside one. */
export interface Element {
  type?: string;
  block_id?: string;
  text?: string | Element;
  title?: string | Element;
  value?: string | number;
  elements?: Element[];
  fields?: Element[];
  rows?: (Element | null)[][];
  style?: string | { code?: boolean };
  indent?: number;
  offset?: number;
  url?: string;
  name?: string;
  range?: string;
  user_id?: string;
  channel_id?: string;
  alt_text?: string;
  fallback?: string;
}

export interface SlackFile {
  id?: string;
  name?: string;
  size?: number;
  mimetype?: string;
  mode?: string;
  file_access?: string;
}

/** An app's card, a link preview, a forwarded message or a pasted table. */
export interface Card {
  author_name?: string;
  pretext?: string;
  title?: string;
  title_link?: string;
  text?: string;
  fields?: { title?: string; value?: string }[];
  footer?: string;
  fallback?: string;
  blocks?: Element[];
  message_blocks?: { message?: { blocks?: Element[] } }[];
  files?: SlackFile[];
  from_url?: string;
  is_share?: boolean;
  is_msg_unfurl?: boolean;
}

/** The SDK has a different type for a message in each place where one turns up. This is what they share. */
export interface SlackMessage {
  ts: string;
  thread_ts?: string;
  subtype?: string;
  user?: string;
  bot_id?: string;
  username?: string;
  bot_profile?: { name?: string };
  edited?: { ts: string };
  text?: string;
  blocks?: Element[];
  attachments?: Card[];
  files?: SlackFile[];
}

export type MessageEvent = SlackMessage & { type: 'message' | 'app_mention'; channel: string; channel_type?: string };

export type SlackEvent =
  | MessageEvent
  | { type: 'channel_shared' | 'member_joined_channel' | 'member_left_channel'; channel: string; user?: string }
  | { type: 'user_change'; user: { id: string } };

export type Envelope =
  | { type: 'events_api'; body: { event?: SlackEvent } }
  | { type: 'slash_commands'; body: SlashCommand }
  | { type: 'interactive'; body: BlockButtonAction | MessageShortcut };
