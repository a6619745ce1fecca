import type { Adapter, Thread } from '../chat/adapter.ts';
import { STEP_SIGNS } from '../chat/steps.ts';
import { FootnoteError } from '../core/errors.ts';
import { conversationKey } from '../core/place.ts';
import type { Attachment, NamedFile } from '../core/request.ts';
import type { Inputs } from './perform.ts';
import type { Run } from './run.ts';

const MAX_FILES = 10;
const MAX_FILE_MEGABYTES = 50;

/** Fetches what a request comes with: the thread that it was made in, the message that it is about, and their files. */
export async function collectInputs({ request, place }: Run, adapter: Adapter, signal: AbortSignal): Promise<Inputs> {
  const isNewThread = conversationKey(place) !== conversationKey(request.place);
  const thread: Thread = isNewThread ? { messages: [] } : await adapter.readThread(place);
  const { about } = request;
  const earlier = thread.messages.filter(
    ({ id, ours, text }) => id !== request.id && id !== about?.id && !(ours && isProgress(text)),
  );
  const ours = thread.messages.some((message) => message.ours && message.id === about?.id);
  const conversation = about ? [...earlier, { ...about, ours }] : earlier;

  const newestFirst = [request, ...conversation.filter((message) => !message.ours).toReversed()];
  const attachments = newestFirst.flatMap((message) => message.files);
  const downloads = await Promise.all(attachments.slice(0, MAX_FILES).map((file) => download(file, adapter, signal)));
  const notes = [
    thread.withheld,
    ...downloads,
    attachments.length > MAX_FILES && `I read only the newest ${MAX_FILES} of the ${attachments.length} files here.`,
  ];
  return {
    conversation,
    files: downloads.filter((result) => typeof result !== 'string'),
    notes: notes.filter((note) => typeof note === 'string'),
  };
}

/** The file, or why it cannot be had. */
async function download(file: Attachment, adapter: Adapter, signal: AbortSignal): Promise<NamedFile | string> {
  const { name, size, contentType } = file;
  if (size > MAX_FILE_MEGABYTES * 2 ** 20)
    return `${name} is over the limit of ${MAX_FILE_MEGABYTES} MB. Send a part of it.`;
  try {
    return { name, contentType, bytes: await adapter.download(file, signal) };
  } catch (error) {
    if (error instanceof FootnoteError) return error.message;
    throw error;
  }
}

function isProgress(text: string): boolean {
  return Object.values(STEP_SIGNS).some((sign) => text.startsWith(`${sign} `));
}
