import { setTimeout } from 'node:timers/promises';
import { registry } from '../commands/registry.ts';
import { route } from '../commands/route.ts';
import { type Adapter, type ChatError, isUnknown, type Warn } from '../src/chat/adapter.ts';
import { HOUR, MINUTE, SECOND } from '../src/core/clock.ts';
import { FootnoteError } from '../src/core/errors.ts';
import { faultOf, type Log } from '../src/core/log.ts';
import type { Platform } from '../src/core/place.ts';
import { type Bot, createBot } from '../src/runs/bot.ts';
import { openLocalQueue } from '../src/runs/queue/local.ts';
import type { Queue } from '../src/runs/queue/queue.ts';
import type { Services } from '../src/runs/services.ts';
import type { Settings } from './settings.ts';

/** A `bot` listens to the platforms and works on runs. A `worker` only works, and answers over REST. */
export type Role = 'bot' | 'worker';

export interface StartedBot extends Bot {
  /** Those that have connected so far. */
  adapters: Adapter[];
  /** Rejects if a platform that was unreachable turns the bot away later, and no other is left. */
  connected: Promise<void>;
}

type Open = (warn: Warn) => Promise<Adapter>;

/** How long a platform that is up waits for the other. */
const PATIENCE = 5 * SECOND;

/** Connects each platform that has tokens. One that refuses is named, and one that is unreachable is tried again. */
export async function startBot(
  settings: Settings,
  services: Services,
  log: Log,
  role: Role = 'bot',
): Promise<StartedBot> {
  const bot = createBot({ route, queue: await openQueue(settings, services, log), services, log });
  const closing = new AbortController();
  const adapters: Adapter[] = [];
  const firstTries: Promise<void>[] = [];

  async function connect(platform: Platform, open: Open, tried: () => void): Promise<void> {
    const warn = warnings(platform, log);
    const persist = <T>(attempt: () => Promise<T>): Promise<T> =>
      keepTrying(attempt, closing.signal, ({ message }) => {
        warn(`${message} I will keep trying.`);
        tried();
      });
    try {
      const opened = persist(() => open(warn));
      const chat = await bot.add(platform, opened);
      if (role === 'bot') await persist(() => bot.listen(chat));
      adapters.push(chat.adapter);
      log.info({ platform }, 'connected');
    } catch (error) {
      if (error instanceof FootnoteError) warn(error.message);
      else if (!closing.signal.aborted) log.error({ platform, ...faultOf(error) }, 'could not connect');
      throw error;
    }
  }

  const connections = platformsOf(settings, services).map(([platform, open]) => {
    let tried = (): void => {};
    firstTries.push(new Promise((resolve) => (tried = resolve)));
    return connect(platform, open, tried);
  });
  const connected = Promise.any(connections).then(
    () => (closing.signal.aborted ? undefined : bot.work()),
    ({ errors }: AggregateError) => {
      if (closing.signal.aborted) return;
      const reasons = errors.map((error) => (error instanceof FootnoteError ? error.message : 'I could not connect.'));
      throw new FootnoteError(reasons.join(' '));
    },
  );
  function close(): Promise<void> {
    closing.abort();
    return bot.close();
  }

  const outcomes = connections.map((connection, index) => Promise.race([connection, firstTries[index]]));
  const stragglers = connected.then(() => setTimeout(PATIENCE, undefined, { ref: false }));
  try {
    const settled = await Promise.race([Promise.allSettled(outcomes), stragglers]);
    if (settled?.every(({ status }) => status === 'rejected')) await connected;
  } catch (error) {
    await close();
    throw error;
  }
  if (adapters.length > 0) log.info({ role, platforms: adapters.map(({ platform }) => platform) }, 'ready');
  return { ...bot, adapters, connected, close };
}

async function keepTrying<T>(
  attempt: () => Promise<T>,
  signal: AbortSignal,
  onSetback: (error: ChatError) => void,
): Promise<T> {
  for (let pause = SECOND; ; pause = Math.min(pause * 2, MINUTE)) {
    signal.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      if (!isUnknown(error)) throw error;
      onSetback(error);
      await setTimeout(pause, undefined, { signal });
    }
  }
}

/** A revoked token fails every call, and is worth one line an hour. */
function warnings(platform: Platform, log: Log): Warn {
  const saidAt = new Map<string, number>();
  return (message) => {
    if (Date.now() - (saidAt.get(message) ?? 0) < HOUR) return;
    saidAt.set(message, Date.now());
    log.warn({ platform }, message);
  };
}

function platformsOf({ slack, discord }: Settings, { clock }: Services): [Platform, Open][] {
  const platforms: [Platform, Open][] = [];
  if (slack) {
    const open: Open = async (warn) =>
      (await import('../adapters/slack/adapter.ts')).createSlackAdapter(slack, clock, warn);
    platforms.push(['slack', open]);
  }
  if (discord) {
    const open: Open = async (warn) =>
      (await import('../adapters/discord/adapter.ts')).createDiscordAdapter(discord, registry, warn);
    platforms.push(['discord', open]);
  }
  return platforms;
}

async function openQueue({ redisUrl }: Settings, { store }: Services, log: Log): Promise<Queue> {
  if (!redisUrl) return openLocalQueue(store, log);
  return (await import('../src/runs/queue/redis.ts')).openRedisQueue(redisUrl, store, log);
}
