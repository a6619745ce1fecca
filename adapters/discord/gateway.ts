import {
  Client,
  Events,
  GatewayCloseCodes,
  type GatewayDispatchPayload,
  GatewayIntentBits as Intent,
  Options,
  SimpleShardingStrategy,
  Status,
} from 'discord.js';
import { FootnoteError } from '../../src/core/errors.ts';
import type { DiscordSettings } from './api.ts';

export interface Gateway {
  connect(messageContent: boolean, hear: (event: GatewayDispatchPayload) => void): Promise<void>;
  connected(): boolean;
  close(): Promise<void>;
}

/** The socket alone. Events pass on as raw payloads, the shape that REST gives too, so one reader serves both. */
export function createGateway({ token, apiUrl }: DiscordSettings): Gateway {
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
    });

    const ready = new Promise((resolve) => current.once(Events.ClientReady, resolve));
    try {
      await current.login(token);
    } catch {
      client = undefined;
      if (messageContent && closeCode === GatewayCloseCodes.DisallowedIntents) return connect(false, hear);
      const cause = closeCode ? `closed the connection (code ${closeCode})` : 'could not be reached';
      throw new FootnoteError(
        `Discord's gateway ${cause}. Check DISCORD_TOKEN, and that WebSockets may leave this network.`,
      );
    }
    await ready;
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
