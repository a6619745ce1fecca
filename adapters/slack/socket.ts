import { SocketModeReceiver, webApi } from '@slack/bolt';
import { ChatError, type Warn } from '../../src/chat/adapter.ts';
import { SECOND, systemClock } from '../../src/core/clock.ts';
import { clientOptions, type SlackSettings, silent } from './api.ts';
import { explainConnecting, WRONG_APP_TOKEN } from './failure.ts';
import type { Envelope } from './payloads.ts';

export interface Socket {
  /** Resolves on Slack's greeting. Each envelope is acknowledged before `hear` gets it. */
  connect(hear: (envelope: Envelope) => void): Promise<void>;
  connected(): boolean;
  close(): Promise<void>;
}

type Client = SocketModeReceiver['client'];

const GREETING_DEADLINE = 20 * SECOND;
const LONGEST_BACK_OFF = 30 * SECOND;

/**
 * Socket Mode. The SDK notices a silent socket by its pings. Reconnecting is done here, because the SDK's own waits
 * five seconds, and ends the process with an unhandled rejection when the network is still down by then.
 */
export function createSocket(settings: SlackSettings, warn: Warn): Socket {
  const closing = new AbortController();
  let client: Client | undefined;
  let isConnected = false;
  let backOff = 0;

  async function open(hear: (envelope: Envelope) => void): Promise<void> {
    const attempt = new SocketModeReceiver({
      appToken: settings.appToken,
      logger: silent,
      autoReconnectEnabled: false,
      installerOptions: { clientOptions: clientOptions(settings) },
    }).client;
    client = attempt;
    attempt.on('slack_event', ({ ack, ...envelope }: Envelope & { ack(): Promise<void> }) => {
      // An event whose acknowledgement is lost comes again, under the same identity.
      ack().catch(() => {});
      hear(envelope);
    });
    attempt.once('connected', () => {
      const since = Date.now();
      isConnected = true;
      attempt.once('disconnected', () => {
        isConnected = false;
        if (Date.now() - since > LONGEST_BACK_OFF) backOff = 0;
        void reopen(hear);
      });
    });
    const deadline = setTimeout(() => attempt.disconnect(), GREETING_DEADLINE);
    await attempt.start().finally(() => clearTimeout(deadline));
  }

  async function reopen(hear: (envelope: Envelope) => void): Promise<void> {
    while (!closing.signal.aborted) {
      try {
        await systemClock.sleep(backOff, closing.signal);
        backOff = Math.min(backOff * 2 || SECOND / 4, LONGEST_BACK_OFF);
        return await open(hear);
      } catch (error) {
        if (error instanceof webApi.WebAPIRateLimitedError) backOff = error.retryAfter * SECOND;
        else if (!closing.signal.aborted) warn(explainConnecting(error).message);
      }
    }
  }

  return {
    async connect(hear) {
      if (!settings.appToken) throw new ChatError('refused', WRONG_APP_TOKEN);
      await open(hear).catch((error) => Promise.reject(explainConnecting(error)));
    },
    connected: () => isConnected,
    async close() {
      closing.abort();
      await client?.disconnect();
    },
  };
}
