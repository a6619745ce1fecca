import { ChatError, type Incoming } from '../chat/adapter.ts';
import type { Chat } from '../chat/chat.ts';
import { expectFollowUps } from '../chat/follow-ups.ts';
import { SECOND } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import { conversationKey, type Place } from '../core/place.ts';
import type { Request } from '../core/request.ts';
import { checkBudget } from './budget.ts';
import { attach, deliver } from './deliver.ts';
import type { Outcome } from './outcome.ts';
import type { Kind, Queue } from './queue/queue.ts';
import { loadRun, newRun, type Run, runIdOf, saveRun, type Task } from './run.ts';
import { failureText } from './run-in-chat.ts';
import type { Services } from './services.ts';
import { showWait } from './show-progress.ts';

export interface Desk {
  chat: Chat;
  queue: Queue;
  services: Services;
}

type Of<K extends Outcome['kind']> = Extract<Outcome, { kind: K }>;

const OPENING_ATTEMPTS = 3;

/** Does what a command has decided. */
export function act(incoming: Incoming, outcome: Outcome, desk: Desk): Promise<void> {
  switch (outcome.kind) {
    case 'run':
      return start(incoming, outcome, desk);
    case 'reply':
      return reply(incoming, outcome, desk);
    case 'attach':
      return attach(outcome.attachments, outcome.to, outcome.key, desk.chat);
    case 'stop':
      return stop(incoming.request, outcome, desk);
  }
}

async function reply({ kind, request }: Incoming, outcome: Of<'reply'>, { chat }: Desk): Promise<void> {
  const privately = (): Promise<void> => chat.adapter.replyPrivately(request, outcome.message, outcome.file);
  if (outcome.private || outcome.file || kind !== 'message') return privately();
  await chat.adapter
    .openThread(request, request.text)
    .then((place) => chat.outbox.post(place, { key: `${runIdOf(request)}:reply`, ...outcome.message }))
    .catch(privately);
}

async function start({ kind, request }: Incoming, { task, after, again }: Of<'run'>, desk: Desk): Promise<void> {
  const { chat, queue, services } = desk;
  const { store, clock } = services;
  const { author } = request;
  await checkBudget(request, services);
  const place = after
    ? { ...after.place, audience: await chat.adapter.describePlace(after.place) }
    : await openThread(request, task.question, desk);
  const asked = after && again ? { ...request, files: after.request.files, about: after.request.about } : request;

  const [running] = await openRuns(place, desk);
  const isAside = kind === 'message' && request.files.length === 0 && !request.about;
  const joins =
    isAside && running?.request.author.id === author.id && running.id !== runIdOf(request) ? running.id : undefined;
  // A delivery that a crash cut short may have got this far.
  const run = (await loadRun(store, runIdOf(request))) ?? { ...newRun(asked, task, place, clock.now()), joins };
  await saveRun(store, run);
  if (kind === 'command' && place.thread && !request.place.thread) await expectFollowUps(store, place, author.id);

  const person = `${place.platform}:${author.id}`;
  try {
    await queue.add({ id: run.id, conversation: conversationKey(place), person, kind: kindOf(task) });
  } catch (error) {
    if (!(error instanceof FootnoteError)) throw error;
    // Its thread is open by now, so that is where it ends.
    const ending = { kind: 'failed', cause: failureText(error, run.id) } as const;
    await saveRun(store, { ...run, ending });
    return deliver(run, ending, chat, services);
  }
  if (run.joins) await queue.notify(run.joins, run.id);
  showWait(run, queue, chat);
}

/** Asking again finds the thread that an attempt with no answer has opened. */
async function openThread(request: Request, title: string, desk: Desk, attempt = 1): Promise<Place> {
  try {
    return await desk.chat.adapter.openThread(request, title);
  } catch (error) {
    if (!(error instanceof ChatError) || error.outcome === 'refused' || attempt === OPENING_ATTEMPTS) throw error;
    await desk.services.clock.sleep((attempt * SECOND) / 2);
    return openThread(request, title, desk, attempt + 1);
  }
}

async function stop({ author, place }: Request, { run }: Of<'stop'>, desk: Desk): Promise<void> {
  const open = (await openRuns(run?.place ?? place, desk)).filter(
    ({ id, joins }) => !run || [id, joins].includes(run.id),
  );
  const [first] = open;
  if (!first) throw new FootnoteError(run ? 'That run has already ended.' : 'Nothing is running here.');

  const own = open.filter(({ request }) => request.author.id === author.id);
  if (own.length === 0 && (await desk.chat.adapter.describeUser(author.id, place.team)).standing !== 'admin') {
    throw new FootnoteError(`Only ${first.request.author.name}, who asked, or an admin can stop this.`);
  }
  // From the back, so that none of them gets its turn in between.
  for (const { id } of (own.length > 0 ? own : [first]).toReversed()) await desk.queue.stop(id);
}

/** The runs of a conversation that have yet to end, the running one first. */
async function openRuns(place: Place, { queue, services }: Desk): Promise<Run[]> {
  const ids = await queue.jobsIn(conversationKey(place));
  const runs = await Promise.all(ids.map((id) => loadRun(services.store, id)));
  return runs.flatMap((run) => (run && !run.ending ? [run] : []));
}

function kindOf(task: Task): Kind {
  if (task.kind === 'agent' || task.options.depth === 'quick') return 'short';
  return task.options.depth === 'deep' ? 'deep' : 'report';
}
