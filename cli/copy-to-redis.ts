import { count } from '../src/core/words.ts';
import { databaseIn, homeFolder } from '../src/runs/services.ts';
import { copyStore } from '../src/store/copy-store.ts';
import { loadSettings } from './settings.ts';
import { parseArguments, UsageError } from './usage.ts';

export async function main(args: string[]): Promise<void> {
  parseArguments({ args });
  const settings = loadSettings();
  if (!settings.redisUrl) throw new UsageError('Set REDIS_URL to the Redis that the database is to be copied into.');
  const path = databaseIn(homeFolder(settings));
  console.log(`Copied ${count(await copyStore(path, settings.redisUrl), 'record')} from ${path}.`);
}
