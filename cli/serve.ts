import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { pino } from 'pino';
import type { Adapter } from '../src/chat/adapter.ts';
import { SECOND } from '../src/core/clock.ts';
import { faultOf } from '../src/core/log.ts';
import { countTokens } from '../src/model/tokens.ts';
import { toolsOf } from '../src/runs/run-agent.ts';
import { openServices } from '../src/runs/services.ts';
import { type Checks, serveHealth } from './health.ts';
import type { Settings } from './settings.ts';
import { type Role, startBot } from './start-bot.ts';
import { beforeWork } from './usage.ts';

const TIME_TO_LEAVE = 3 * SECOND;

/** Runs until SIGINT or SIGTERM. */
export async function serve(settings: Settings, role: Role): Promise<void> {
  // A mostly idle heap would be collected in full after each report, and the code compiled for reading pages with it.
  // More room than this would take the largest files close to a gigabyte.
  setFlagsFromString('--heap-growing-percent=75');
  const log = pino({ base: null });
  // Node would end every run over it, and print a message that may hold a key.
  process.on('unhandledRejection', (error) => log.error(faultOf(error), 'unhandled rejection'));
  const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]).then(() => {
    log.info({}, 'stopping');
    // A call to a platform cannot be taken back. Whatever is cut off here goes on at the next start.
    setTimeout(() => process.exit(), TIME_TO_LEAVE).unref();
  });
  const services = await beforeWork(() => openServices(settings));
  let adapters: Adapter[] = [];
  const checks: Checks = { store: () => services.store.ping().then(() => true) };
  for (const platform of ['slack', 'discord'] as const) {
    if (role === 'worker' || !settings[platform]) continue;
    checks[platform] = () => adapters.some((adapter) => adapter.platform === platform && adapter.connected());
  }

  const health = settings.health && (await serveHealth(settings.health, checks));
  try {
    // A fault in the operator's own files should show now, and not at someone's first question.
    await beforeWork(() => Promise.all([toolsOf(services), services.home.boot()]));
    // The first count loads the vocabulary, and would hold up an acknowledgement.
    if (role === 'bot') countTokens('');
    const bot = await startBot(settings, services, log, role);
    adapters = bot.adapters;
    if (!services.model) log.warn({}, 'GROQ_API_KEY is not set, so answers will be quotes only.');
    await Promise.race([stopped, bot.connected.then(() => stopped)]).finally(bot.close);
  } finally {
    health?.close();
    await services.close();
  }
}
