import Groq, { APIConnectionTimeoutError, APIError } from 'groq-sdk';
import type { Tokens } from './catalog.ts';
import { Failure, failureOf } from './failure.ts';
import type { Reply, ToolCall } from './model.ts';

export interface Endpoint {
  /** Ends in `/v1`. */
  url: string;
  apiKey?: string;
  /** How long the server may stay silent. */
  stallMs: number;
}

export interface Answer extends Reply {
  /** Not every server reports them. */
  tokens?: Tokens;
  /** What Groq's own tools did, as it reports it in a whole completion. */
  executedTools?: unknown;
}

interface Listeners {
  signal: AbortSignal;
  onHeaders(headers: Headers): Promise<void>;
  onText(text: string): void;
}

interface WireUsage {
  prompt_tokens?: number;
  completion_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number } | null;
}

interface Delta {
  content?: string | null;
  executed_tools?: unknown;
  tool_calls?: { index?: number; id?: string; function?: { name?: string; arguments?: string } }[] | null;
}

/** A piece of a stream or a whole completion, with no more taken for granted than all servers agree on. */
interface Chunk {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null }[];
  usage?: WireUsage | null;
  x_groq?: { usage?: WireUsage | null; error?: string | null };
}

/** Sends one request, once. Throws a Failure, or the reason of `signal`. */
export async function send(endpoint: Endpoint, body: { stream: boolean }, listeners: Listeners): Promise<Answer> {
  if (/[^ -~]/.test(endpoint.apiKey ?? '')) throw new Failure('wrong-key', { turnedAway: true });
  // The SDK's own time-out ends when the headers arrive.
  const silence = new AbortController();
  const watchdog = setTimeout(() => silence.abort(), endpoint.stallMs);

  async function* receive(): AsyncGenerator<Chunk> {
    try {
      const signal = AbortSignal.any([listeners.signal, silence.signal]);
      const { data, response } = await clientFor(endpoint)
        .post<Chunk | AsyncIterable<Chunk>>('/chat/completions', { body, stream: body.stream, signal })
        .withResponse();
      await listeners.onHeaders(response.headers);
      yield* body.stream ? (data as AsyncIterable<Chunk>) : [data as Chunk];
    } catch (error) {
      if (!listeners.signal.aborted && !silence.signal.aborted) throw classify(error);
    }
  }

  const answer: Answer = { text: '', toolCalls: [], cutOff: false };
  let finished = false;
  try {
    for await (const chunk of receive()) {
      watchdog.refresh();
      if (!chunk || chunk.x_groq?.error) throw new Failure('outage');
      const choice = chunk.choices?.[0];
      const delta = choice?.delta ?? choice?.message;
      answer.text += delta?.content ?? '';
      if (delta?.content) listeners.onText(answer.text);
      addToolCalls(answer.toolCalls, delta?.tool_calls);
      if (delta?.executed_tools) answer.executedTools = delta.executed_tools;
      answer.tokens = tokensOf(chunk.usage ?? chunk.x_groq?.usage) ?? answer.tokens;
      answer.cutOff ||= choice?.finish_reason === 'length';
      finished ||= Boolean(choice?.finish_reason ?? choice?.message);
    }
  } finally {
    clearTimeout(watchdog);
  }
  // The SDK ends a stream quietly when it is aborted or cut short.
  listeners.signal.throwIfAborted();
  if (!finished) throw new Failure(silence.signal.aborted ? 'stalled' : 'outage');
  return answer;
}

/** Leaves the SDK nothing to take from the environment: its key, address, log level and extra headers are all set here. */
function clientFor({ url, apiKey, stallMs }: Endpoint): Groq {
  const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  return new Groq({
    baseURL: url,
    apiKey: 'unused',
    logLevel: 'off',
    maxRetries: 0,
    timeout: 2 * stallMs,
    fetch: (address, init) => fetch(address, { ...init, headers }),
  });
}

function classify(error: unknown): Failure {
  if (!(error instanceof APIError)) return new Failure('outage');
  if (error.status || error.error) return failureOf(error.status, error.error, error.headers);
  // Unlike a connection that was never made, one that dropped may have delivered the request.
  const code = (error.cause as { cause?: { code?: string } } | undefined)?.cause?.code ?? '';
  if (['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'].includes(code)) return new Failure('outage');
  return new Failure('unreachable', { turnedAway: true, hopeless: error instanceof APIConnectionTimeoutError });
}

/** A call's first piece has its id or name. Later pieces have only its index, which some servers never raise. */
function addToolCalls(calls: ToolCall[], pieces: Delta['tool_calls']): void {
  for (const { index = calls.length - 1, id, function: piece } of pieces ?? []) {
    const known = id ? calls.find((call) => call.id === id) : piece?.name ? undefined : calls[index];
    if (known) known.arguments += piece?.arguments ?? '';
    else calls.push({ id: id ?? '', name: piece?.name ?? '', arguments: piece?.arguments ?? '' });
  }
}

function tokensOf(usage?: WireUsage | null): Tokens | undefined {
  if (!usage?.prompt_tokens) return undefined;
  const cached = usage.prompt_tokens_details?.cached_tokens ?? 0;
  return { input: usage.prompt_tokens, cached, output: usage.completion_tokens ?? 0 };
}
