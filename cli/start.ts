import { loadSettings } from './settings.ts';

/** `footnote` alone: the bot, or with no platform to connect to, the terminal chat. */
export async function main(): Promise<void> {
  const settings = loadSettings();
  if (settings.slack || settings.discord) return (await import('./serve.ts')).serve(settings, 'bot');
  console.error('No Slack or Discord token is set, so this is the terminal chat. footnote setup connects a platform.');
  return (await import('./chat.ts')).main([]);
}
