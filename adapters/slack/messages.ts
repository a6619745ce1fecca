import { ChatError, type Keyed, type Message } from '../../src/chat/adapter.ts';
import { MINUTE, SECOND } from '../../src/core/clock.ts';
import type { Address } from '../../src/core/place.ts';
import type { NamedFile } from '../../src/core/request.ts';
import { noAnswer } from './failure.ts';
import { messageId, timestampOf } from './message-id.ts';
import { history } from './read-thread.ts';
import { markOf, NO_PREVIEWS, sendRendered } from './render.ts';
import type { Slack } from './slack.ts';

/** How far our clock may run ahead of Slack's. A post has its key to go by, but a file only its name, size and time. */
const SKEW = { post: 5 * MINUTE, file: 5 * SECOND };
const UPLOAD_DEADLINE = 2 * MINUTE;

export async function post({ api }: Slack, { channel, thread }: Address, message: Keyed<Message>): Promise<string> {
  const { ts = '' } = await sendRendered(message, (rendered) =>
    api.once(`chat.postMessage ${channel}`, (web) =>
      web.chat.postMessage({ channel, thread_ts: thread, ...rendered, ...NO_PREVIEWS }),
    ),
  );
  return messageId(channel, ts);
}

export async function edit({ api }: Slack, { channel }: Address, id: string, message: Message): Promise<void> {
  await sendRendered(message, (rendered) =>
    api.once('chat.update', (web) => web.chat.update({ channel, ts: timestampOf(id), ...rendered })),
  );
}

/** Resolves to the file's id: Slack makes the message that shows it later. */
export async function upload({ api, fileKeys }: Slack, to: Address, file: Keyed<NamedFile>): Promise<string> {
  const { key, name, bytes } = file;
  if (bytes.length === 0) throw new ChatError('refused', `I can't attach ${name}: Slack takes no empty files.`);
  const { upload_url: url = '', file_id: id = '' } = await api.retrying('files.getUploadURLExternal', (web) =>
    web.files.getUploadURLExternal({ filename: name, length: bytes.length }),
  );
  fileKeys.set(id, key);
  const isStored = await postTo(url, bytes, 'application/octet-stream', UPLOAD_DEADLINE);
  if (!isStored) throw noAnswer();
  const destination = { channel_id: to.channel, ...(to.thread ? { thread_ts: to.thread } : {}) };
  await api.once('files.completeUploadExternal', (web) =>
    web.files.completeUploadExternal({ files: [{ id, title: name }], ...destination }),
  );
  return id;
}

/** Sends to a one-off address that Slack gave us, and resolves to whether it was taken. */
export async function postTo(url: string, body: Uint8Array, type: string, deadline: number): Promise<boolean> {
  try {
    const signal = AbortSignal.timeout(deadline);
    const response = await fetch(url, { method: 'POST', headers: { 'content-type': type }, body, signal });
    await response.body?.cancel();
    return response.ok;
  } catch {
    return false;
  }
}

export async function find(
  slack: Slack,
  at: Address,
  sent: Keyed<Message | NamedFile>,
  since: number,
): Promise<string | undefined> {
  const oldest = since - ('bytes' in sent ? SKEW.file : SKEW.post);
  const ours = (await history(slack, at, oldest)).filter(({ user }) => user === slack.me);
  if (!('bytes' in sent)) {
    const mark = markOf(sent.key);
    const found = ours.find(({ blocks }) => blocks?.[0]?.block_id === mark);
    return found && messageId(at.channel, found.ts);
  }
  return ours
    .flatMap(({ files = [] }) => files)
    .find(({ id = '', name, size }) => {
      const key = slack.fileKeys.get(id);
      return key ? key === sent.key : name === sent.name && size === sent.bytes.length;
    })?.id;
}
