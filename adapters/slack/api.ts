import { type Logger, LogLevel, webApi } from '@slack/bolt';
import { ChatError, isUnknown, type Warn } from '../../src/chat/adapter.ts';
import { type Clock, MINUTE, SECOND } from '../../src/core/clock.ts';
import { BAD_TOKEN, explain, refusedWith } from './failure.ts';

export interface SlackSettings {
  botToken: string;
  appToken: string;
  apiUrl?: string;
}

/** `lane` names what Slack counts the call against: its method, and for a post the channel too. */
type Call = <T>(lane: string, send: (client: webApi.WebClient) => Promise<T>) => Promise<T>;

/** Slack's Web API. Rate limits are waited out, and whatever still fails is a ChatError. */
export interface Api {
  /** For a call that must not happen twice. */
  once: Call;
  /** For one that may: it is tried again when its answer is lost. */
  retrying: Call;
  /** Whether Slack has turned the token down since it last took it. */
  isTokenRefused(): boolean;
}

const ATTEMPTS = 3;
const RATE_LIMITED_ATTEMPTS = 50;
const LONGEST_WAIT = 3 * MINUTE;

const ignore = (): void => {};

/** The SDK's log lines quote payloads and raw errors. */
export const silent: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

/** Left to itself, the SDK posts twice after a 5xx, and pauses every method when one is rate limited. */
export function clientOptions({ apiUrl }: SlackSettings): webApi.WebClientOptions {
  return { slackApiUrl: apiUrl, timeout: 15 * SECOND, retryConfig: { retries: 0 }, rejectRateLimitedCalls: true };
}

export function createApi(settings: SlackSettings, clock: Clock, warn: Warn): Api {
  const client = new webApi.WebClient(settings.botToken, { ...clientOptions(settings), logger: silent });
  const pauses = new Map<string, Promise<unknown>>();
  let isTokenRefused = false;

  function noted(failure: ChatError): ChatError {
    if (!refusedWith(failure, BAD_TOKEN)) return failure;
    isTokenRefused = true;
    warn(failure.message);
    return failure;
  }

  function pause(lane: string, ms: number): void {
    const over: Promise<unknown> = clock.sleep(ms).then(() => pauses.get(lane) === over && pauses.delete(lane));
    pauses.set(lane, over);
  }

  const once: Call = async (lane, send) => {
    const giveUpAt = clock.now() + LONGEST_WAIT;
    for (let attempt = 1; attempt <= RATE_LIMITED_ATTEMPTS; attempt++) {
      while (pauses.has(lane)) await pauses.get(lane);
      try {
        const answer = await send(client);
        isTokenRefused = false;
        return answer;
      } catch (error) {
        if (!(error instanceof webApi.WebAPIRateLimitedError)) throw noted(explain(error));
        pause(lane, error.retryAfter * SECOND);
        if (clock.now() + error.retryAfter * SECOND > giveUpAt) break;
      }
    }
    throw new ChatError('unknown', 'Slack is limiting how fast I may work. Try again in a few minutes.');
  };

  const retrying: Call = async (lane, send) => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await once(lane, send);
      } catch (error) {
        if (!isUnknown(error) || attempt === ATTEMPTS) throw error;
        await clock.sleep((attempt * SECOND) / 5);
      }
    }
  };

  return { once, retrying, isTokenRefused: () => isTokenRefused };
}

/** Follows a method's cursor to the end. */
export async function allPages<Page extends webApi.WebAPICallResult>(
  fetchPage: (paging: { cursor?: string; limit: number }) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  let cursor: string | undefined;
  do {
    const page = await fetchPage({ cursor, limit: 999 });
    pages.push(page);
    cursor = page.response_metadata?.next_cursor;
  } while (cursor);
  return pages;
}
