import { z } from 'zod';
import { HOUR, MINUTE, SECOND } from '../core/clock.ts';

/** Parts of a request that some servers refuse, each with the words by which they say so. */
const FEATURES = {
  tools: /(not support|unsupported|requires? --).*\btool|\btool.*(not support|unsupported|requires? --)/i,
  schema: /response.format|json.schema/i,
  effort: /reasoning.effort|think/i,
  usage: /stream_options/,
  max_tokens: /max_tokens.*max_completion_tokens/,
};
export type Feature = keyof typeof FEATURES;

export type FailureKind =
  | 'wrong-key'
  | 'wrong-model'
  | 'wrong-url'
  | 'forbidden'
  | 'spend-limit'
  | 'unsupported'
  | 'rejected'
  | 'too-large'
  | 'minute-limit'
  | 'day-limit'
  | 'unreachable'
  | 'outage'
  | 'stalled'
  | 'bad-tool-call'
  | 'bad-output'
  | 'out-of-tokens';

interface Details {
  headers?: Headers;
  /** The request cost nothing. */
  turnedAway?: boolean;
  /** Another try would only keep the asker waiting. */
  hopeless?: boolean;
  /** Milliseconds. */
  retryAfter?: number;
  limit?: { name: string; size: number; used: number; requested: number };
  feature?: Feature;
  /** What the model wrote, when Groq would not pass it on. */
  generation?: string;
  /** What to tell the model, so that it does better next time. */
  advice?: string;
}

/** Why one request failed. It holds none of the server's own words, which name the account. */
export class Failure extends Error {
  readonly kind: FailureKind;
  readonly details: Details;

  constructor(kind: FailureKind, details: Details = {}) {
    super(kind);
    this.kind = kind;
    this.details = details;
  }
}

const text = z.string().catch('');
const fields = z.object({
  message: z.string(),
  code: text,
  failed_generation: text,
  status_code: z.number().optional().catch(undefined),
});
const bare = z.string().transform((message) => fields.parse({ message }));
/** An error comes wrapped in a response, unwrapped in a stream, and from some servers as a bare string. */
const errorBody = z
  .union([z.object({ error: z.union([fields, bare]) }).transform(({ error }) => error), fields, bare])
  .catch(bare.parse(''));

/** Reads a server's error. One that came inside a stream has no `status`. */
export function failureOf(status: number | undefined, body: unknown, headers?: Headers): Failure {
  const { message, code, failed_generation: generation, status_code } = errorBody.parse(body);
  const limit = /\((\w+)\): Limit (\d+)(?:, Used (\d+))?, Requested ~?(\d+)/.exec(message);
  const retryAfter =
    Number(headers?.get('retry-after')) * SECOND || durationOf(/try again in (\S+)/.exec(message)?.[1]);
  const details: Details = {
    headers: status ? headers : undefined,
    turnedAway: status !== undefined && !code.endsWith('_failed'),
    retryAfter,
    limit: limit
      ? { name: `${limit[1]}`, size: Number(limit[2]), used: Number(limit[3] ?? 0), requested: Number(limit[4]) }
      : undefined,
    feature: (Object.keys(FEATURES) as Feature[]).find((feature) => FEATURES[feature].test(message)),
    generation,
  };
  return new Failure(kindOf(status ?? status_code ?? 500, code, message, details), details);
}

function kindOf(status: number, code: string, message: string, details: Details): FailureKind {
  const { retryAfter = 0, generation = '', feature } = details;
  if (message.startsWith('Request too large')) return 'too-large';
  if (status === 429 || message.startsWith('Rate limit reached')) {
    return /\([TR]PD\)/.test(message) || retryAfter > 2 * MINUTE ? 'day-limit' : 'minute-limit';
  }
  if (status === 413 || /context.(size|length|window)|reduce the length/i.test(`${code} ${message}`))
    return 'too-large';
  if (code === 'tool_use_failed') return 'bad-tool-call';
  if (code.endsWith('_failed')) return generation.startsWith('max completion tokens') ? 'out-of-tokens' : 'bad-output';
  if (code === 'blocked_api_access' || status === 402) return 'spend-limit';
  if (status === 401) return 'wrong-key';
  if (code.startsWith('model_') || (status === 404 && /model/i.test(message))) return 'wrong-model';
  if (status === 403) return 'forbidden';
  if (status === 404 || status === 405) return 'wrong-url';
  if (feature) return 'unsupported';
  return status >= 498 || [408, 409, 422].includes(status) ? 'outage' : 'rejected';
}

const UNITS: Record<string, number> = { h: HOUR, m: MINUTE, s: SECOND, ms: 1 };

/** Milliseconds in a duration such as `2m59.56s`. */
function durationOf(duration = ''): number | undefined {
  const parts = [...duration.matchAll(/([\d.]+)(ms|[hms])/g)];
  return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNITS[unit] ?? 0), 0) || undefined;
}
