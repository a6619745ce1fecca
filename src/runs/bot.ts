import { once } from 'node:events';
import type { Adapter, Incoming } from '../chat/adapter.ts';
import { greet } from '../chat/announce.ts';
import { type Chat, createChat } from '../chat/chat.ts';
import { FootnoteError } from '../core/errors.ts';
import { faultOf, type Log } from '../core/log.ts';
import { conversationKey, type Platform } from '../core/place.ts';
import { leftInInbox } from './inbox.ts';
import { createLanes } from './lanes.ts';
import type { Queue, TakenJob } from './queue/queue.ts';
import { type Route, receive } from './receive.ts';
import { loadRun, runIdOf } from './run.ts';
import { runInChat } from './run-in-chat.ts';
import type { Services } from './services.ts';
import { createScheduler } from './watches/scheduler.ts';
import { takeWatchTurn } from './watches/take-turn.ts';
import { isTurn } from './watches/watches.ts';

export interface Bot {
  /** Answers on a platform through this adapter. Runs for the platform wait until it is there. */
  add(platform: Platform, adapter: Promise<Adapter>): Promise<Chat>;
  /** Connects to a platform, and answers what comes in. */
  listen(chat: Chat): Promise<void>;
  /** Starts taking runs from the queue, those left unfinished included. */
  work(): void;
  /** Resolves when all that has come in so far is answered. */
  idle(): Promise<void>;
  /** Leaves unfinished runs in the queue, to go on from their last saved step. */
  close(): Promise<void>;
}

export interface BotParts {
  route: Route;
  queue: Queue;
  services: Services;
  log: Log;
}

/** A run whose ending cannot be posted is tried every few seconds, for about a quarter of an hour. */
const MOST_ATTEMPTS = 50;

/** Turns what comes in from the platforms into replies and runs, each exactly once. */
export function createBot({ route, queue, services, log }: BotParts): Bot {
  const chats = new Map<Platform, Promise<Chat>>();
  const listening = new Set<Adapter>();
  const arrivals = createLanes();
  const scheduler = createScheduler({ queue, services, log });

  async function chatOn(platform: Platform, signal: AbortSignal): Promise<Chat> {
    const givenUp = signal.aborted ? undefined : once(signal, 'abort').then(() => undefined);
    const chat = await Promise.race([chats.get(platform), givenUp]);
    if (!chat) throw new FootnoteError(`This process is not connected to ${platform}.`);
    return chat;
  }

  async function take(job: TakenJob, signal: AbortSignal): Promise<void> {
    if (isTurn(job.id)) return takeWatchTurn({ job, signal, services, log }, (platform) => chatOn(platform, signal));
    const run = await loadRun(services.store, job.id);
    if (!run || job.attempt > MOST_ATTEMPTS) return log.error({ run: job.id }, 'run dropped');
    const chat = await chatOn(run.place.platform, signal);
    await runInChat(run, { job, signal, chat, services, log });
  }

  function hear(incoming: Incoming, chat: Chat): void {
    const { request } = incoming;
    // The messages of one conversation keep their order. Commands have none, and must not wait on each other.
    const isInOrder = incoming.kind === 'message' && (request.place.thread || request.place.audience.kind === 'direct');
    const lane = isInOrder ? conversationKey(request.place) : runIdOf(request);
    arrivals.add(lane, () => receive(incoming, route, { chat, queue, services }, log));
  }

  return {
    add(platform, adapter) {
      const chat = adapter.then((opened) => createChat(opened, services));
      chats.set(platform, chat);
      chat.then(() => scheduler.serve(platform)).catch(() => undefined);
      return chat;
    },
    async listen(chat) {
      listening.add(chat.adapter);
      for (const incoming of await leftInInbox(services.store, chat.adapter.platform)) hear(incoming, chat);
      return chat.adapter.listen(
        async (incoming) => hear(incoming, chat),
        (at) =>
          arrivals.add('greetings', () =>
            greet(chat, at).catch((error) => log.warn(faultOf(error), 'could not greet')),
          ),
      );
    },
    work() {
      queue.work(take);
      scheduler.start();
    },
    async idle() {
      await arrivals.idle();
      await queue.idle();
    },
    async close() {
      // Side by side, so that a platform which hangs cannot keep the runs from being handed back.
      const left = Promise.all([...listening].map((adapter) => adapter.close())).then(arrivals.idle);
      await Promise.all([left, scheduler.close(), queue.close()]);
    },
  };
}
