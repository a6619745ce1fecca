import { once } from 'node:events';
import { pino } from 'pino';
import { openServices } from '../src/runs/services.ts';
import { loadSettings } from './settings.ts';
import { startBot } from './start-bot.ts';
import { beforeWork, UsageError } from './usage.ts';

export async function main(): Promise<void> {
  const settings = loadSettings();
  if (!settings.slack && !settings.discord) {
    throw new UsageError(
      'No chat platform is set up. Set SLACK_BOT_TOKEN and SLACK_APP_TOKEN, or DISCORD_TOKEN, or try footnote research QUESTION.',
    );
  }
  const log = pino({ base: null });
  const services = await beforeWork(() => openServices(settings));
  try {
    const bot = await startBot(settings, services, log);
    if (!services.model) log.warn({}, 'GROQ_API_KEY is not set, so answers will be quotes only.');
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
    await bot.close();
  } finally {
    await services.close();
  }
}
