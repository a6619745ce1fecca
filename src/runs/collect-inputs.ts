import type { Adapter, Thread } from '../chat/adapter.ts';
import { conversationKey } from '../core/place.ts';
import type { RunContext } from '../core/run-context.ts';
import { changeConversation, loadConversation } from '../memory/conversations.ts';
import { noteVisit } from '../memory/trail.ts';
import type { Store } from '../store/store.ts';
import { openWorkspace } from '../workspace/workspace.ts';
import { linesOf } from './history.ts';
import type { Inputs } from './perform.ts';
import { type Run, visitOf } from './run.ts';
import { takeFiles } from './take-files.ts';

const MAX_FILES = 20;

/** Fetches what a request comes with: the thread that it was made in, the message that it is about, and their files. */
export async function collectInputs(run: Run, adapter: Adapter, store: Store, context: RunContext): Promise<Inputs> {
  const { request, place } = run;
  const { about, author } = request;
  const [known, thread, timeZone] = await Promise.all([
    loadConversation(store, place),
    readThread(run, adapter),
    timeZoneOf(run, adapter),
  ]);
  const earlier = between(thread.messages, known.resetAt, request.id);
  const others = earlier.filter(({ ours }) => !ours);
  await noteVisit(
    store,
    visitOf(run),
    others.map((message) => message.author.id),
  );

  const fromThread = others.flatMap(({ files }) => files).filter(({ id }) => !known.uploaded.includes(id));
  const newestFirst = [...request.files, ...(about?.files ?? []), ...fromThread.toReversed()];
  const attachments = [...new Map(newestFirst.map((file) => [file.id, file])).values()];
  const workspace = openWorkspace(store, conversationKey(place));
  const { ids, ...uploads } = await takeFiles(attachments.slice(0, MAX_FILES), workspace, adapter, context);
  if (ids.length > 0) await changeConversation(store, place, ({ uploaded }) => ({ uploaded: [...uploaded, ...ids] }));

  const history = linesOf(
    known.exchanges,
    earlier.filter(({ id }) => id !== about?.id),
    author,
  );
  const isOurs = thread.messages.some(({ id, ours }) => ours && id === about?.id);
  const pointedAt = about
    ? [{ by: isOurs ? 'footnote' : 'other', author: about.author.name, text: about.text } as const]
    : [];
  const notes = [
    // Said once, or it would hang under every answer in the thread.
    known.exchanges.length === 0 && thread.withheld,
    ...uploads.notes,
    attachments.length > MAX_FILES && `I took only the newest ${MAX_FILES} of the ${attachments.length} files here.`,
  ];
  return {
    conversation: [...history, ...pointedAt].filter(({ text }) => text),
    subject: about ?? (earlier.at(-1)?.ours ? undefined : earlier.at(-1)),
    attached: uploads.paths,
    notes: notes.filter((note) => typeof note === 'string'),
    timeZone,
  };
}

/** Only Slack knows it. */
async function timeZoneOf({ request, place }: Run, adapter: Adapter): Promise<string | undefined> {
  if (place.platform !== 'slack') return;
  return (await adapter.describeUser(request.author.id, place.team).catch(() => undefined))?.timeZone;
}

/** A thread that was opened for this request has nothing to tell, and all that is said in a DM is an exchange. */
async function readThread({ request, place }: Run, adapter: Adapter): Promise<Thread> {
  const isNew = conversationKey(place) !== conversationKey(request.place);
  return isNew || place.audience.kind === 'direct' ? { messages: [] } : adapter.readThread(place);
}

/** What was said after the last reset, and before the request. */
function between(messages: Thread['messages'], resetAt: string | undefined, requestId: string): Thread['messages'] {
  const end = messages.findIndex(({ id }) => id === requestId);
  return messages.slice(messages.findIndex(({ id }) => id === resetAt) + 1, end < 0 ? undefined : end);
}
