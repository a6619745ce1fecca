import { settingsFrom } from '../../cli/settings.ts';
import { startBot } from '../../cli/start-bot.ts';
import { openServices } from '../../src/runs/services.ts';
import { startDiscord } from './discord/start.ts';
import { startSlack } from './slack/start.ts';
import { startWorld } from './world.ts';

export const PLATFORMS = ['slack', 'discord'] as const;

export type TeamOptions = Parameters<typeof startWorld>[0] & { env?: Record<string, string>; messageContent?: boolean };

/** Footnote as `footnote` starts it, in a team of three on a fake platform, with a world to research. */
export async function startTeam(platform: (typeof PLATFORMS)[number], options: TeamOptions = {}) {
  const { clock, messageContent } = options;
  const world = await startWorld(options);
  const fake = platform === 'slack' ? await startSlack({ clock }) : await startDiscord({ clock, messageContent });
  const people = { ana: fake.addUser('ana'), ben: fake.addUser('ben'), admin: fake.addUser('ada', 'admin') };
  const general = fake.addChannel('general');
  const env = { ...world.env, ...fake.env, ...options.env };
  const logs: object[] = [];
  const write = (fields: object, message: string) => void logs.push({ ...fields, message });

  async function start() {
    const settings = settingsFrom(env);
    const services = await openServices(settings, clock);
    const bot = await startBot(settings, services, { info: write, warn: write, error: write });
    return { bot, services, stop: () => bot.close().then(services.close) };
  }
  let running = await start();

  return {
    ...world,
    ...people,
    fake,
    general,
    env,
    logs,
    services: () => running.services,
    idle: () => running.bot.idle(),
    /** Shuts down as on SIGTERM, and starts again on the same home. */
    async restart(meanwhile?: () => unknown) {
      await running.stop();
      await meanwhile?.();
      running = await start();
    },
    async close() {
      await running.stop();
      await Promise.all([fake.close(), world.close()]);
    },
  };
}
