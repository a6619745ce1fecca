import {
  RESTJSONErrorCodes as Code,
  DiscordAPIError,
  HTTPError,
  type InternalRequest,
  REST,
  type RESTOptions,
  RequestMethod,
} from 'discord.js';
import { ChatError, type Warn } from '../../src/chat/adapter.ts';
import { SECOND } from '../../src/core/clock.ts';

export interface DiscordSettings {
  token: string;
  apiUrl?: string;
}

type Call = <T>(route: `/${string}`, data?: Omit<InternalRequest, 'fullRoute' | 'method'>) => Promise<T>;

/** Discord's REST API. The SDK keeps the rate limits and retries; whatever still fails is a ChatError. */
export type Api = Record<'get' | 'post' | 'put' | 'patch' | 'delete', Call> & {
  /** Whether Discord has turned the token down since it last took it. */
  isTokenRefused(): boolean;
};

class Refusal extends ChatError {
  readonly code: number | string;

  constructor(code: number | string, message: string) {
    super('refused', message);
    this.code = code;
  }
}

export const WRONG_TOKEN =
  'Discord rejected DISCORD_TOKEN. Open your application at https://discord.com/developers/applications, press Bot > Reset Token, and set the new one.';

export const THREAD_LOCKED = 'This thread is locked. Ask a moderator to unlock it, or ask me somewhere else.';

const REASONS: Record<number | string, string> = {
  [Code.UnknownChannel]: 'That Discord channel or thread no longer exists. Ask again in another one.',
  [Code.UnknownMessage]: 'That Discord message has been deleted. Send it again.',
  [Code.MissingAccess]:
    'I can\'t see that Discord channel. Ask an admin to give Footnote the "View Channel" permission.',
  [Code.RequestEntityTooLarge]: 'The file is larger than this Discord server allows. Ask for a smaller one.',
  [Code.CannotSendMessagesToThisUser]:
    'I can\'t send you a DM. Switch on "Direct Messages" in this server\'s privacy settings, or use a /footnote command.',
  [Code.ThreadLocked]: THREAD_LOCKED,
  [Code.MessageWasBlockedByAutomaticModeration]:
    "This server's AutoMod blocked my message. Ask an admin to exempt Footnote's role from the rule.",
};

const ATTEMPTS = 4;
const LOOK_UP_DEADLINE = 4 * SECOND;

/** The SDK makes a server's look-ups one at a time, so one that hangs holds up everyone's requests. */
function fetchInTime(url: string, init: RequestInit): Promise<Response> {
  if (init.method !== RequestMethod.Get) return fetch(url, init);
  const signals = [AbortSignal.timeout(LOOK_UP_DEADLINE), ...(init.signal ? [init.signal] : [])];
  return fetch(url, { ...init, signal: AbortSignal.any(signals) });
}

export function createApi({ token, apiUrl }: DiscordSettings, warn: Warn): Api {
  // The SDK's own client hands a form to whichever undici loaded first, and with Slack's newer one an upload hangs.
  const makeRequest = fetchInTime as RESTOptions['makeRequest'];
  const rest = new REST({ makeRequest, ...(apiUrl && { api: apiUrl }) });
  let isTokenRefused = false;

  /** The SDK tries again after a 5xx, but not when fetch loses the connection. All but a POST is safe to repeat. */
  async function send(request: InternalRequest, attempt = 1): Promise<unknown> {
    try {
      // The SDK forgets the token after a 401, and the next failure would then hide its cause.
      return await rest.setToken(token).request(request);
    } catch (error) {
      const wasAnswered = error instanceof DiscordAPIError || error instanceof HTTPError;
      if (wasAnswered || request.method === RequestMethod.Post || attempt === ATTEMPTS) throw error;
      return send(request, attempt + 1);
    }
  }

  const call =
    (method: RequestMethod): Call =>
    async <T>(...[fullRoute, data]: Parameters<Call>) => {
      try {
        const answer = await send({ ...data, fullRoute, method });
        if (data?.auth !== false) isTokenRefused = false;
        return answer as T;
      } catch (error) {
        if (!(error instanceof DiscordAPIError)) {
          throw new ChatError('unknown', 'Discord did not answer. Check the network and https://discordstatus.com.');
        }
        if (error.status === 401 && data?.auth !== false) {
          isTokenRefused = true;
          warn(WRONG_TOKEN);
          throw new Refusal(error.code, WRONG_TOKEN);
        }
        const fallback = `Discord refused the request (error ${Number(error.code) || error.status}). Try again, and report it if it lasts.`;
        throw new Refusal(error.code, REASONS[error.code] ?? fallback);
      }
    };
  const { Get, Post, Put, Patch, Delete } = RequestMethod;
  return {
    get: call(Get),
    post: call(Post),
    put: call(Put),
    patch: call(Patch),
    delete: call(Delete),
    isTokenRefused: () => isTokenRefused,
  };
}

export function refusedWith(error: unknown, ...codes: Code[]): boolean {
  return error instanceof Refusal && codes.some((code) => code === error.code);
}

/** For `catch`: these refusals resolve to `undefined`, and every other failure stays one. */
export function tolerate(...codes: Code[]): (error: unknown) => undefined {
  return (error) => {
    if (!refusedWith(error, ...codes)) throw error;
  };
}
