import { webApi } from '@slack/bolt';
import { ChatError } from '../../src/chat/adapter.ts';
import { systemClock } from '../../src/core/clock.ts';
import { clientOptions, createApi, type SlackSettings, silent } from './api.ts';
import { explainConnecting, WRONG_BOT_TOKEN } from './failure.ts';
import { SCOPES } from './manifest.ts';

/** Where the bot token is installed, and the scopes of the manifest that it was not granted. */
export async function inspectBotToken(settings: SlackSettings): Promise<{ workspace?: string; lacks: string[] }> {
  const api = createApi(settings, systemClock, () => {});
  const { team, bot_id, response_metadata } = await api.retrying('auth.test', (client) => client.auth.test());
  if (!bot_id) throw new ChatError('refused', WRONG_BOT_TOKEN);
  // They come in a header, which a proxy may drop.
  const granted = response_metadata?.scopes ?? SCOPES;
  return { workspace: team, lacks: SCOPES.filter((scope) => !granted.includes(scope)) };
}

/** Asks for a socket's address and leaves it unused, so a running bot loses no event. */
export async function tryAppToken(settings: SlackSettings): Promise<void> {
  const client = new webApi.WebClient(settings.appToken, { ...clientOptions(settings), logger: silent });
  await client.apps.connections.open().catch((error) => {
    // Slack counts calls by app, so it has recognised the token.
    if (!(error instanceof webApi.WebAPIRateLimitedError)) throw explainConnecting(error);
  });
}
