import { registry } from '../commands/registry.ts';
import { route } from '../commands/route.ts';
import type { Adapter } from '../src/chat/adapter.ts';
import { FootnoteError } from '../src/core/errors.ts';
import type { Log } from '../src/core/log.ts';
import { type Bot, createBot } from '../src/runs/bot.ts';
import { openLocalQueue } from '../src/runs/queue/local.ts';
import type { Queue } from '../src/runs/queue/queue.ts';
import type { Services } from '../src/runs/services.ts';
import type { Settings } from './settings.ts';

/** A `bot` listens to the platforms and works on runs. A `worker` only works, and answers over REST. */
export type Role = 'bot' | 'worker';

/** Connects each platform that has tokens. One that fails is named, and does not hold back the other. */
export async function startBot(
  settings: Settings,
  services: Services,
  log: Log,
  role: Role = 'bot',
): Promise<Bot & { adapters: Adapter[] }> {
  const failures: string[] = [];
  async function survivors(attempts: Promise<Adapter>[]): Promise<Adapter[]> {
    const noteFailure = (error: unknown): [] => {
      if (!(error instanceof FootnoteError)) throw error;
      failures.push(error.message);
      return [];
    };
    return (await Promise.all(attempts.map((attempt) => attempt.catch(noteFailure)))).flat();
  }

  const adapters = await survivors(createAdapters(settings, services));
  const bot = createBot({ adapters, route, queue: await openQueue(settings, services, log), services, log });
  const connect = (adapter: Adapter): Promise<Adapter> => bot.listen(adapter).then(() => adapter);
  const working = role === 'bot' ? await survivors(adapters.map(connect)) : adapters;
  if (working.length === 0) {
    await bot.close();
    throw new FootnoteError(failures.join(' '));
  }
  for (const failure of failures) log.error({}, failure);
  bot.work();
  log.info({ role, platforms: working.map(({ platform }) => platform) }, 'ready');
  return { ...bot, adapters };
}

function createAdapters({ slack, discord }: Settings, { clock }: Services): Promise<Adapter>[] {
  return [
    slack && import('../adapters/slack/adapter.ts').then((module) => module.createSlackAdapter(slack, clock)),
    discord &&
      import('../adapters/discord/adapter.ts').then((module) => module.createDiscordAdapter(discord, registry)),
  ].filter((adapter) => adapter !== undefined);
}

async function openQueue({ redisUrl }: Settings, { store }: Services, log: Log): Promise<Queue> {
  if (!redisUrl) return openLocalQueue(store, log);
  return (await import('../src/runs/queue/redis.ts')).openRedisQueue(redisUrl, store, log);
}
