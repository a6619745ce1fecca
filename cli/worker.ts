import { serve } from './serve.ts';
import { loadSettings } from './settings.ts';
import { parseArguments, UsageError } from './usage.ts';

export async function main(args: string[]): Promise<void> {
  parseArguments({ args });
  const settings = loadSettings();
  if (!settings.redisUrl) throw new UsageError('A worker takes its runs from Redis. Set REDIS_URL, as for the bot.');
  if (!settings.slack && !settings.discord) {
    throw new UsageError("A worker posts its own answers. Give it the bot's Slack and Discord tokens.");
  }
  await serve(settings, 'worker');
}
