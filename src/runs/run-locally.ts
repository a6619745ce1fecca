import { randomUUID } from 'node:crypto';
import { conversationKey, type Place } from '../core/place.ts';
import type { NamedFile, Person, Request } from '../core/request.ts';
import type { StoredFile } from '../documents/request-reader.ts';
import { loadConversation } from '../memory/conversations.ts';
import { preferencesOf } from '../memory/preferences.ts';
import { openWorkspace } from '../workspace/workspace.ts';
import { linesOf, recordExchange } from './history.ts';
import { openJournal, type Watcher } from './journal.ts';
import { type Inputs, type Performance, perform } from './perform.ts';
import { type Ending, newRun, type Run, saveRun, type Task } from './run.ts';
import type { Services } from './services.ts';
import { withPreferences } from './tasks.ts';

const YOU: Person = { id: 'local', name: 'User' };

export interface LocalRequest extends Watcher {
  files?: NamedFile[];
  /** Runs that give the same name share their turns and their workspace. */
  conversation?: string;
  /** Gets an answer's text so far, for as long as it cites nothing. */
  onText?(text: string): void;
}

/** The terminal leaves its files on disk until their turn comes. */
type Local = Omit<LocalRequest, 'files'> & { files?: (NamedFile | StoredFile)[] };

/** The terminal and the library are one person's DM. */
export function localRequest(text: string, conversation?: string): Request {
  const audience = { kind: 'direct', outsiders: false } as const;
  const place: Place = { platform: 'terminal', team: 'local', channel: 'local', thread: conversation, audience };
  return { id: randomUUID(), author: YOU, text, files: [], place };
}

/** A run for a caller who waits for the result: the terminal, or a program. */
export async function runLocally(task: Task, local: Local, services: Services): Promise<Performance & { run: Run }> {
  const { store, clock } = services;
  const request = localRequest(task.question, local.conversation ?? randomUUID());
  const preferences = await preferencesOf(store, request.place, YOU.id);
  const run = newRun(request, withPreferences(task, preferences), request.place, clock.now());
  const journal = await openJournal(store, run.id, local);
  let ending: Ending = { kind: 'failed', cause: 'It did not finish.' };
  try {
    const { steps, ...result } = await perform(run, await inputsOf(run, local, services), services, journal);
    ending = { kind: 'answered', ...result };
    return { ...result, steps, run };
  } catch (error) {
    throw journal.signal.aborted ? journal.signal.reason : error;
  } finally {
    await saveRun(store, { ...run, ending });
    await journal.close();
    if (ending.kind === 'answered') await recordExchange(store, run, ending);
  }
}

function asStored(file: NamedFile | StoredFile): StoredFile {
  return 'bytes' in file ? { ...file, size: file.bytes.length, load: async () => file.bytes } : file;
}

async function inputsOf({ task, place }: Run, local: Local, { store, model }: Services): Promise<Inputs> {
  const { onText } = local;
  const files = (local.files ?? []).map(asStored);
  const { exchanges } = await loadConversation(store, place);
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const inputs = { conversation: linesOf(exchanges, [], YOU), notes: [], onText, timeZone };
  if (task.kind === 'research') return { ...inputs, attached: [], files };

  const workspace = openWorkspace(store, conversationKey(place));
  const attached: string[] = [];
  for (const { name, load } of files) attached.push(await workspace.upload({ name, bytes: await load() }));
  if (model) return { ...inputs, attached };
  // With no model to open them when needed, earlier files are read for every question.
  return { ...inputs, attached: (await workspace.list()).map(({ path }) => path) };
}
