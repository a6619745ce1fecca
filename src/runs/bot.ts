import type { Adapter, Incoming, LookUp } from '../chat/adapter.ts';
import { type Chat, createChat } from '../chat/chat.ts';
import { isForUs } from '../chat/follow-ups.ts';
import { FootnoteError } from '../core/errors.ts';
import { faultOf, type Log } from '../core/log.ts';
import { conversationKey, type Platform } from '../core/place.ts';
import { withLease } from '../store/leases.ts';
import { act } from './act.ts';
import { createLanes } from './lanes.ts';
import type { Outcome } from './outcome.ts';
import type { Queue, TakenJob } from './queue/queue.ts';
import { loadRun, RUN_LIFETIME, runIdOf } from './run.ts';
import { failureText, runInChat } from './run-in-chat.ts';
import type { Services } from './services.ts';

export interface Bot {
  /** Connects to a platform, and answers what comes in. */
  listen(adapter: Adapter): Promise<void>;
  /** Starts taking runs from the queue, those left unfinished included. */
  work(): void;
  /** Resolves when all that has come in so far is answered. */
  idle(): Promise<void>;
  /** Leaves unfinished runs in the queue, to go on from their last saved step. */
  close(): Promise<void>;
}

export type Route = (incoming: Incoming, services: Services, lookUp: LookUp) => Promise<Outcome>;

export interface BotParts {
  adapters: Adapter[];
  route: Route;
  queue: Queue;
  services: Services;
  log: Log;
}

/** A run whose ending cannot be posted is tried every few seconds, for about a quarter of an hour. */
const MOST_ATTEMPTS = 50;

/** Turns what comes in from the platforms into replies and runs, each exactly once. */
export function createBot({ adapters, route, queue, services, log }: BotParts): Bot {
  const { store, clock } = services;
  const chats = new Map<Platform, Chat>(adapters.map((each) => [each.platform, createChat(each, store, clock)]));
  const handled = store.table<true>('handled');
  const arrivals = createLanes();

  async function receive(chat: Chat, incoming: Incoming, id: string): Promise<void> {
    if (incoming.kind === 'message' && !(await isForUs(store, incoming))) return;
    const desk = { chat, queue, services };
    // The mark is set last, so that a delivery which a crash cut short is handled when it comes again.
    await withLease(store.leases, `request:${id}`, async () => {
      if (await handled.get(id)) return;
      try {
        await act(incoming, await route(incoming, services, chat.adapter), desk);
      } catch (error) {
        if (!(error instanceof FootnoteError)) log.error({ run: id, ...faultOf(error) }, 'request failed');
        await act(incoming, { kind: 'reply', message: { text: failureText(error, id) } }, desk);
      }
      await handled.set(id, true, RUN_LIFETIME);
    });
  }

  async function take(job: TakenJob, signal: AbortSignal): Promise<void> {
    const run = await loadRun(store, job.id);
    if (!run || job.attempt > MOST_ATTEMPTS) return log.error({ run: job.id }, 'run dropped');
    const chat = chats.get(run.place.platform);
    if (!chat) throw new FootnoteError(`This process is not connected to ${run.place.platform}.`);
    await runInChat(run, { job, signal, chat, services, log });
  }

  return {
    listen: (adapter) =>
      adapter.listen(async (incoming) => {
        const { request } = incoming;
        const id = runIdOf(request);
        const chat = chats.get(adapter.platform);
        // The messages of one conversation keep their order. Commands have none, and must not wait on each other.
        const isInOrder =
          incoming.kind === 'message' && (request.place.thread || request.place.audience.kind === 'direct');
        const onFault = (error: unknown): void => log.error({ run: id, ...faultOf(error) }, 'could not reply');
        if (chat)
          arrivals.add(isInOrder ? conversationKey(request.place) : id, () =>
            receive(chat, incoming, id).catch(onFault),
          );
      }),
    work: () => queue.work(take),
    async idle() {
      await arrivals.idle();
      await queue.idle();
    },
    async close() {
      await Promise.all(adapters.map((adapter) => adapter.close()));
      await arrivals.idle();
      await queue.close();
    },
  };
}
