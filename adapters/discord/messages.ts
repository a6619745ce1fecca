import { createHash } from 'node:crypto';
import { type APIMessage, RESTJSONErrorCodes as Code, type RawFile, Routes, SnowflakeUtil } from 'discord.js';
import type { Keyed, Message } from '../../src/chat/adapter.ts';
import { SECOND } from '../../src/core/clock.ts';
import type { Address } from '../../src/core/place.ts';
import type { NamedFile } from '../../src/core/request.ts';
import { refusedWith } from './api.ts';
import type { Discord } from './discord.ts';
import { channelId, lacking, obstacleTo } from './permissions.ts';
import { rawFile, render } from './render.ts';

export const PAGE = 100;
/** How far our clock may run ahead of Discord's. */
const CLOCK_SKEW = 5 * SECOND;

export function post(discord: Discord, to: Address, message: Keyed<Message>, file?: NamedFile): Promise<string> {
  return send(discord, to, message.key, render(message), file && [rawFile(file)]);
}

export function upload(discord: Discord, to: Address, file: Keyed<NamedFile>): Promise<string> {
  return send(discord, to, file.key, {}, [rawFile(file)]);
}

async function send(discord: Discord, to: Address, key: string, body: object, files?: RawFile[]): Promise<string> {
  const deed = files ? 'attach files' : 'post';
  const obstacle = await obstacleTo(discord.directory, deed, to);
  if (obstacle) throw obstacle;

  const nonce = createHash('sha256')
    .update(`${channelId(to)}:${key}`)
    .digest('base64url')
    .slice(0, 25);
  const { id } = await discord.api
    .post<APIMessage>(Routes.channelMessages(channelId(to)), { body: { ...body, nonce, enforce_nonce: true }, files })
    .catch((error) => {
      throw refusedWith(error, Code.MissingAccess, Code.MissingPermissions) ? lacking(deed, to) : error;
    });
  discord.postKeys.set(id, key);
  return id;
}

export async function edit({ api }: Discord, at: Address, id: string, message: Message): Promise<void> {
  const attempt = (): Promise<unknown> =>
    api.patch(Routes.channelMessage(channelId(at), id), { body: render(message) });
  await attempt().catch(async (error) => {
    if (!refusedWith(error, Code.InvalidActionOnArchivedThread)) throw error;
    await api.patch(Routes.channel(channelId(at)), { body: { archived: false } });
    await attempt();
  });
}

/** History does not show nonces, so a post is known by its content, unless it is known to have had another key. */
export function find(
  discord: Discord,
  at: Address,
  sent: Keyed<Message | NamedFile>,
  since: number,
): Promise<string | undefined> {
  const content = 'bytes' in sent ? '' : render(sent).content;
  const file = 'bytes' in sent ? [sent.bytes.length, nameCore(sent.name)].join() : '';
  return findOurs(discord, at, since, (message) => {
    const key = discord.postKeys.get(message.id);
    if (key) return key === sent.key;
    const files = message.attachments.map(({ size, filename }) => [size, nameCore(filename)]).join();
    return message.content === content && files === file;
  });
}

/** What survives of a file's name: Discord replaces spaces, and may drop accents and other scripts. */
const nameCore = (name: string): string => name.normalize('NFKD').replace(/[^a-z0-9]/gi, '');

/** The bot's newest message since a time that passes a test. */
export async function findOurs(
  { api, directory }: Discord,
  at: Address,
  since: number,
  matches: (message: APIMessage) => boolean,
): Promise<string | undefined> {
  const me = await directory.me();
  const query = new URLSearchParams({ limit: String(PAGE) });
  for (;;) {
    const page = await api.get<APIMessage[]>(Routes.channelMessages(channelId(at)), { query });
    const recent = page.filter(({ id }) => SnowflakeUtil.timestampFrom(id) >= since - CLOCK_SKEW);
    const found = recent.find((message) => message.author.id === me.id && matches(message));
    const oldest = recent[PAGE - 1];
    if (found || !oldest) return found?.id;
    query.set('before', oldest.id);
  }
}
