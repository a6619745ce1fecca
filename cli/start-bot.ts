import { registry } from '../commands/registry.ts';
import { route } from '../commands/route.ts';
import type { Adapter } from '../src/chat/adapter.ts';
import { FootnoteError } from '../src/core/errors.ts';
import type { Log } from '../src/core/log.ts';
import { type Bot, createBot } from '../src/runs/bot.ts';
import type { Services } from '../src/runs/services.ts';
import type { Settings } from './settings.ts';

/** Connects each platform that has tokens. One that fails is named, and does not hold back the other. */
export async function startBot({ slack, discord }: Settings, services: Services, log: Log): Promise<Bot> {
  const bot = createBot(route, services, log);
  const adapters: Promise<Adapter>[] = [];
  if (slack) adapters.push(import('../adapters/slack/adapter.ts').then((sdk) => sdk.createSlackAdapter(slack)));
  if (discord) {
    adapters.push(import('../adapters/discord/adapter.ts').then((sdk) => sdk.createDiscordAdapter(discord, registry)));
  }

  async function connect(adapter: Adapter): Promise<void> {
    await bot.serve(adapter);
    log.info({ platform: adapter.platform }, 'connected');
  }
  const attempts = await Promise.allSettled(adapters.map((adapter) => adapter.then(connect)));
  const failures = attempts.flatMap((attempt) => (attempt.status === 'rejected' ? [causeOf(attempt.reason)] : []));
  if (failures.length === attempts.length) {
    await bot.close();
    throw new FootnoteError(failures.join(' '));
  }
  for (const failure of failures) log.error({}, failure);
  return bot;
}

function causeOf(error: unknown): string {
  if (error instanceof FootnoteError) return error.message;
  throw error;
}
