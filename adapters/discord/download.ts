import { type APIMessage, Routes } from 'discord.js';
import { ChatError } from '../../src/chat/adapter.ts';
import type { Attachment } from '../../src/core/request.ts';
import type { Discord } from './discord.ts';
import { attachmentsOf, CONTENT_SWITCH, isBlanked } from './said.ts';

const FILE_ORIGINS = ['https://cdn.discordapp.com', 'https://media.discordapp.net'];

export async function download(
  discord: Discord,
  file: Attachment,
  signal: AbortSignal,
  apiUrl?: string,
): Promise<Uint8Array> {
  const refuse = (why: string): ChatError => new ChatError('refused', `I can't download ${file.name}: ${why}`);
  const origins = apiUrl ? [...FILE_ORIGINS, new URL(apiUrl).origin] : FILE_ORIGINS;

  async function bytesAt(url: string): Promise<Uint8Array | undefined> {
    if (!origins.includes(new URL(url).origin)) throw refuse('it is not stored on Discord. Attach it again.');
    try {
      const response = await fetch(url, { signal, redirect: 'manual' });
      if (response.ok) return new Uint8Array(await response.arrayBuffer());
      await response.body?.cancel();
    } catch {
      signal.throwIfAborted();
    }
  }

  async function freshUrl(): Promise<string> {
    const [channel = '', id = '', attachment] = file.id.split('/');
    const message = await discord.api
      .get<APIMessage>(Routes.channelMessage(channel, id), { signal })
      .catch((error: ChatError) => {
        signal.throwIfAborted();
        throw new ChatError(error.outcome, `I can't download ${file.name}. ${error.message}`);
      });
    const url = attachmentsOf(message).find(({ id }) => id === attachment)?.url;
    if (url) return url;
    throw refuse(
      isBlanked(message) ? `Discord hides it from me. ${CONTENT_SWITCH}` : 'it was removed. Attach it again.',
    );
  }

  // The address that came with the event goes first: the target of "Ask Footnote" may be blank when fetched again.
  const seenAt = discord.fileUrls.get(file.id);
  const bytes = (seenAt && (await bytesAt(seenAt))) || (await bytesAt(await freshUrl()));
  if (!bytes) throw refuse('Discord did not hand it over. Attach it again.');
  return bytes;
}
