import type { webApi } from '@slack/bolt';
import { ChatError } from '../../src/chat/adapter.ts';
import { MINUTE } from '../../src/core/clock.ts';
import type { Attachment } from '../../src/core/request.ts';
import { lacking, noAnswer } from './failure.ts';
import type { Slack } from './slack.ts';

type FileInfo = NonNullable<webApi.FilesInfoResponse['file']>;

const SLACK_ORIGIN = /^https:\/\/[\w.-]+\.slack(-gov)?\.com$/;
const CANVAS = 'application/vnd.slack-docs';
const DEADLINE = 2 * MINUTE;

export async function fileInfo({ api }: Slack, file: string): Promise<FileInfo> {
  return (await api.retrying('files.info', (web) => web.files.info({ file }))).file ?? {};
}

export async function download(slack: Slack, { id, name }: Attachment, signal: AbortSignal): Promise<Uint8Array> {
  try {
    return await bytesOf(slack, await fileInfo(slack, id), signal);
  } catch (error) {
    signal.throwIfAborted();
    const { outcome, message } = error instanceof ChatError ? error : noAnswer();
    throw new ChatError(outcome, `I can't download ${name}. ${message}`);
  }
}

async function bytesOf({ settings }: Slack, file: FileInfo, signal: AbortSignal): Promise<Uint8Array> {
  const url = URL.parse(file.url_private_download ?? file.url_private ?? '');
  if (!url) throw new ChatError('refused', 'Slack no longer hands it out. Attach it again.');
  const isSlack = SLACK_ORIGIN.test(url.origin) || url.origin === URL.parse(settings.apiUrl ?? '')?.origin;
  if (file.is_external || !isSlack) throw new ChatError('refused', 'It is not stored in Slack. Attach a copy of it.');

  // On a redirect to another origin, fetch leaves the token behind.
  const response = await fetch(url, {
    headers: { authorization: `Bearer ${settings.botToken}` },
    signal: AbortSignal.any([signal, AbortSignal.timeout(DEADLINE)]),
  });
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!response.ok && response.status !== 403) throw noAnswer();
  const isPage = response.headers.get('content-type')?.startsWith('text/html');
  if (!response.ok || (isPage && bytes.length !== file.size && file.mimetype !== CANVAS)) {
    throw new ChatError('refused', `Slack asked me to sign in. ${lacking('files:read')}`);
  }
  return bytes;
}
