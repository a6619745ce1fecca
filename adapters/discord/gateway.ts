import {
  type APIApplication,
  ApplicationFlags,
  Client,
  Events,
  GatewayCloseCodes,
  type GatewayDispatchPayload,
  GatewayIntentBits as Intent,
  Options,
  SimpleShardingStrategy,
  Status,
} from 'discord.js';
import { ChatError, type Warn } from '../../src/chat/adapter.ts';
import { type DiscordSettings, WRONG_TOKEN } from './api.ts';
import { has } from './permissions.ts';
import { CONTENT_SWITCH } from './said.ts';

export interface Gateway {
  connect(messageContent: boolean, hear: (event: GatewayDispatchPayload) => void): Promise<void>;
  connected(): boolean;
  close(): Promise<void>;
}

/** Whether the portal's Message Content switch is on. */
export function mayReadContent({ flags = 0 }: APIApplication): boolean {
  return has(flags, ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited);
}

/** The socket alone. Events pass on as raw payloads, the shape that REST gives too, so one reader serves both. */
export function createGateway({ token, apiUrl }: DiscordSettings, warn: Warn): Gateway {
  let client: Client | undefined;

  const connect: Gateway['connect'] = async (messageContent, hear) => {
    const current: Client = new Client({
      intents:
        Intent.Guilds | Intent.GuildMessages | Intent.DirectMessages | (messageContent ? Intent.MessageContent : 0),
      shards: 'auto',
      rest: apiUrl ? { api: apiUrl } : {},
      makeCache: Options.cacheWithLimits({ MessageManager: 0, UserManager: 0, GuildMemberManager: 0 }),
      ws: {
        buildStrategy(manager) {
          // A shard that is destroyed between two attempts would reconnect for ever. Each attempt starts with this call.
          const { retrieveSessionInfo } = manager.options;
          manager.options.retrieveSessionInfo = (shard) =>
            client === current ? retrieveSessionInfo(shard) : new Promise(() => {});
          return new SimpleShardingStrategy(manager);
        },
      },
    });
    client = current;
    let closeCode: number | undefined;
    current.on(Events.Raw, hear).on(Events.ShardDisconnect, ({ code }) => {
      closeCode = code;
      // The SDK tells only of the closings that it will not recover from.
      if (client === current && current.readyAt) warn(explainClosing(code));
    });
    current.on(Events.Error, () => warn("Discord's connection failed in a way that I did not expect."));

    const ready = new Promise((resolve) => current.once(Events.ClientReady, resolve));
    try {
      await current.login(token);
    } catch {
      client = undefined;
      if (messageContent && closeCode === GatewayCloseCodes.DisallowedIntents) return connect(false, hear);
      if (closeCode) throw new ChatError('refused', explainClosing(closeCode));
      throw new ChatError(
        'unknown',
        "Discord's gateway could not be reached. Check that WebSockets may leave this network.",
      );
    }
    await ready;
    if (!messageContent) warn(`Message Content is off, so I hear only commands, DMs and mentions. ${CONTENT_SWITCH}`);
  };

  return {
    connect,
    // The client's own `isReady` stays true while its sockets are down.
    connected: () => client?.isReady() === true && client.ws.shards.every(({ status }) => status === Status.Ready),
    async close() {
      const closing = client;
      client = undefined;
      await closing?.destroy();
    },
  };
}

function explainClosing(code: number): string {
  if (code === GatewayCloseCodes.AuthenticationFailed) return WRONG_TOKEN;
  return `Discord's gateway closed the connection for good (code ${code}). Restart Footnote.`;
}
