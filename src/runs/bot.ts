import type { Adapter, Incoming } from '../chat/adapter.ts';
import { type Chat, createChat } from '../chat/chat.ts';
import { expectFollowUps, isForUs } from '../chat/follow-ups.ts';
import { FootnoteError } from '../core/errors.ts';
import { faultOf, type Log } from '../core/log.ts';
import { conversationKey } from '../core/place.ts';
import { withLease } from '../store/leases.ts';
import type { Outcome } from './outcome.ts';
import { createQueue } from './queue.ts';
import { newRun, RUN_LIFETIME, runIdOf, saveRun, type Task } from './run.ts';
import { failureText, runInChat } from './run-in-chat.ts';
import type { Services } from './services.ts';

export interface Bot {
  /** Connects a platform. One bot serves any number of them. */
  serve(adapter: Adapter): Promise<void>;
  /** Resolves when all that has come in so far is answered. */
  idle(): Promise<void>;
  close(): Promise<void>;
}

export type Route = (incoming: Incoming, services: Services) => Promise<Outcome>;

/** Turns what comes in from the platforms into replies and runs, each exactly once. */
export function createBot(route: Route, services: Services, log: Log): Bot {
  const { store, clock } = services;
  const handled = store.table<true>('handled');
  const arrivals = createQueue();
  const runs = createQueue();
  const adapters: Adapter[] = [];
  const closing = new AbortController();

  async function receive(chat: Chat, incoming: Incoming, id: string): Promise<void> {
    if (incoming.kind === 'message' && !(await isForUs(store, incoming))) return;
    // The mark is set last, so that a delivery which a crash cut short is handled when it comes again.
    await withLease(store.leases, `request:${id}`, async () => {
      if (await handled.get(id)) return;
      try {
        await act(chat, incoming, await route(incoming, services));
      } catch (error) {
        if (!(error instanceof FootnoteError)) log.error({ run: id, ...faultOf(error) }, 'request failed');
        await act(chat, incoming, { kind: 'reply', message: { text: failureText(error, id) } });
      }
      await handled.set(id, true, RUN_LIFETIME);
    });
  }

  async function act(chat: Chat, incoming: Incoming, outcome: Outcome): Promise<void> {
    if (outcome.kind === 'run') return start(chat, incoming, outcome.task);
    const { request } = incoming;
    const privately = (): Promise<void> => chat.adapter.replyPrivately(request, outcome.message);
    if (outcome.private || incoming.kind !== 'message') return privately();
    await chat.adapter
      .openThread(request, request.text)
      .then((place) => chat.outbox.post(place, { key: `${runIdOf(request)}:reply`, ...outcome.message }))
      .catch(privately);
  }

  async function start(chat: Chat, { kind, request }: Incoming, task: Task): Promise<void> {
    const place = await chat.adapter.openThread(request, task.question);
    const run = newRun(request, task, place, clock.now());
    await saveRun(store, run);
    if (kind === 'command' && place.thread && !request.place.thread) {
      await expectFollowUps(store, place, request.author.id);
    }
    runs.add(conversationKey(place), () => runInChat(run, chat, services, log, closing.signal).catch(logFault(run.id)));
  }

  function logFault(run: string): (error: unknown) => void {
    return (error) => log.error({ run, ...faultOf(error) }, 'could not reply');
  }

  async function idle(): Promise<void> {
    await arrivals.idle();
    await runs.idle();
  }

  return {
    async serve(adapter) {
      const chat = createChat(adapter, store, clock);
      adapters.push(adapter);
      await adapter.listen(async (incoming) => {
        const id = runIdOf(incoming.request);
        // Messages of one thread keep their order. Commands have none to keep, and must not wait on each other.
        const lane =
          incoming.kind === 'message' && incoming.request.place.thread ? conversationKey(incoming.request.place) : id;
        arrivals.add(lane, () => receive(chat, incoming, id).catch(logFault(id)));
      });
    },
    idle,
    async close() {
      closing.abort(new FootnoteError('I was shut down before I could finish. Please ask again in a moment.'));
      await idle();
      await Promise.all(adapters.map((adapter) => adapter.close()));
    },
  };
}
