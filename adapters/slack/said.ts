import type { Attachment, Person, Said } from '../../src/core/request.ts';
import { orElse, personOf } from './describe.ts';
import { fileInfo } from './download.ts';
import { plainText } from './markup.ts';
import { messageId } from './message-id.ts';
import type { SlackFile, SlackMessage } from './payloads.ts';
import { blocksAsMarkup, cardAsMarkup } from './read-blocks.ts';
import type { Slack } from './slack.ts';

const SPEECH = [undefined, 'file_share', 'thread_broadcast', 'me_message', 'bot_message'];

/** As opposed to a notice of a join, an edit or a deletion. */
export function isSpeech({ subtype }: SlackMessage): boolean {
  return SPEECH.includes(subtype);
}

export async function saidOf(slack: Slack, channel: string, message: SlackMessage): Promise<Said> {
  const cards = message.attachments ?? [];
  const markup = [bodyOf(slack, message), ...cards.map(cardAsMarkup)].filter(Boolean).join('\n\n');
  const shared = [message, ...cards].flatMap(({ files = [] }) => files).filter(({ mode }) => mode !== 'tombstone');
  const [author, text, files] = await Promise.all([
    authorOf(slack, message),
    plainText(slack, markup),
    Promise.all(shared.map((file) => attachmentOf(slack, file))),
  ]);
  return { id: messageId(channel, message.ts), author, text, files };
}

/** A person's `text` holds all that they typed, but for tables. An app's is only a stand-in for its blocks. */
function bodyOf({ me }: Slack, { text = '', blocks = [], bot_id, user }: SlackMessage): string {
  if (bot_id) return blocksAsMarkup(blocks.filter(({ type }) => user !== me || type !== 'context')) || text;
  const mention = `<@${me}(?:\\|[^<>]*)?>`;
  // In the middle of a sentence, the bot's name is one of its words.
  const address = new RegExp(`^\\s*(?:(?:hey|hi|hello) )?${mention}[,:]?|,? ?${mention}(?=[?!.\\s]*$)`, 'gi');
  const typed = text.replace(address, '').trim();
  return [typed, blocksAsMarkup(blocks.filter(({ type }) => type !== 'rich_text'))].filter(Boolean).join('\n\n');
}

async function authorOf(slack: Slack, { user, bot_id, username, bot_profile }: SlackMessage): Promise<Person> {
  const name = bot_id && (username || bot_profile?.name);
  if (user && !name) return personOf(slack, user);
  return { id: user ?? bot_id ?? '', name: name || 'an app' };
}

async function attachmentOf(slack: Slack, file: SlackFile): Promise<Attachment> {
  const { id = '' } = file;
  // In a channel that is shared with another organisation, a file arrives as a stub.
  const full = file.file_access === 'check_file_info' ? await orElse<SlackFile>(fileInfo(slack, id), file) : file;
  return { id, name: full.name ?? 'a file', size: full.size ?? 0, contentType: full.mimetype };
}
