import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { types } from '@slack/bolt';
import type { Button, Message } from '../../src/chat/adapter.ts';
import { clip } from '../../src/core/words.ts';
import { refusedWith } from './failure.ts';
import { escapeMarkup } from './markup.ts';
import { richText } from './rich-text.ts';

interface Rendered {
  /** What a notification shows. */
  text: string;
  blocks: types.KnownBlock[];
  parse: 'none';
}

export const NO_PREVIEWS = { unfurl_links: false, unfurl_media: false };

const PREVIEW_LENGTH = 300;
const BAD_BLOCKS = /^(invalid_blocks|msg_blocks_too_long|msg_too_long)/;

/** Slack does not publish all its limits on blocks, so a message that it refuses is sent again in a plainer form. */
export async function sendRendered<T>(
  message: Message & { key?: string },
  send: (rendered: Rendered) => Promise<T>,
): Promise<T> {
  let refused: { body: types.KnownBlock[]; error: unknown } | undefined;
  for (const body of plainerAndPlainer(message.text)) {
    if (isDeepStrictEqual(body, refused?.body)) continue;
    try {
      return await send(render(message, body));
    } catch (error) {
      if (!refusedWith(error, BAD_BLOCKS)) throw error;
      refused = { body, error };
    }
  }
  throw refused?.error;
}

function* plainerAndPlainer(markdown: string): Generator<types.KnownBlock[]> {
  for (const tables of [Infinity, 1, 0]) yield richText(markdown, { tables });
  yield (markdown.match(/[\s\S]{1,1500}/gu) ?? []).map((part) => ({ type: 'section', text: plain(part) }));
}

/** The id of a post's first block. Slack hands it back with the message, which is how a post is known again. */
export function markOf(key: string): string {
  return createHash('sha256').update(key).digest('hex').slice(0, 32);
}

function render(
  { key, text, notify, footer, buttons = [] }: Message & { key?: string },
  body: types.KnownBlock[],
): Rendered {
  const blocks = notify ? withPing(notify, body) : [...body];
  if (footer) blocks.push({ type: 'context', elements: [plain(footer)] });
  if (buttons.length > 0) blocks.push({ type: 'actions', elements: buttons.map(buttonOf) });
  const [first = { type: 'section', text: plain('…') }, ...rest] = blocks;
  const preview = escapeMarkup(clip(body.map(wordsOf).join(' ') || text, PREVIEW_LENGTH)) || '…';
  return {
    text: notify ? `<@${notify}> ${preview}` : preview,
    blocks: [{ ...first, block_id: key && markOf(key) }, ...rest],
    parse: 'none',
  };
}

function withPing(user: string, body: types.KnownBlock[]): types.KnownBlock[] {
  const [first, ...rest] = body;
  const [opening, ...others] = first?.type === 'rich_text' ? first.elements : [];
  const ping = { type: 'user', user_id: user } as const;
  if (opening?.type !== 'rich_text_section') {
    return [{ type: 'rich_text', elements: [{ type: 'rich_text_section', elements: [ping] }] }, ...body];
  }
  const elements = [ping, { type: 'text', text: ' ' } as const, ...opening.elements];
  return [{ type: 'rich_text', elements: [{ ...opening, elements }, ...others] }, ...rest];
}

function wordsOf(element: object): string {
  if ('text' in element && typeof element.text === 'string') return element.text;
  if (!('elements' in element) || !Array.isArray(element.elements)) return '';
  const words = element.elements.map(wordsOf).join('');
  return `${words} `;
}

function buttonOf({ label, action, danger }: Button, index: number): types.Button {
  const style = danger ? 'danger' : undefined;
  return { type: 'button', action_id: `button-${index}`, text: plain(clip(label, 75)), value: action, style };
}

function plain(text: string): types.PlainTextElement {
  return { type: 'plain_text', text, emoji: false };
}
