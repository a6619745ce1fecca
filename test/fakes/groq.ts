import type { IncomingHttpHeaders } from 'node:http';
import { type Clock, systemClock } from '../../src/core/clock.ts';
import { countTokens } from '../../src/model/tokens.ts';
import { deliverStream, deliverWhole } from './groq/deliver.ts';
import { errors, type Fault, isError } from './groq/faults.ts';
import { type Answer, type Generation, generate, rejectionOf } from './groq/generate.ts';
import { createMeter, type Limits, plans } from './groq/meter.ts';
import { breachOfGroq, breachOfLocal, groqModels, type LocalServer, localModels } from './groq/rules.ts';
import { type Body, invalid, type Refusal } from './groq/wire.ts';
import { type Exchange, serve } from './server.ts';

export interface GroqRequest {
  model: string;
  messages: Body['messages'];
  /** The contents of all the messages. */
  prompt: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** The `purpose` of a call for JSON, held to its schema or streamed. Calls for text have none. */
  schemaName?: string;
  promptTokens: number;
  maxTokens: number;
  body: Body;
  headers: IncomingHttpHeaders;
}

/** Plays the model. A request for which it has no reply fails the test. */
export type Script = (request: GroqRequest) => Scripted | Promise<Scripted>;
type Scripted = string | Answer | undefined;

/** A wait in milliseconds, then tokens a second. */
type Speed = { waitMs: number; read: number; write: number };

/** The write speeds are those that Groq lists; the rest is a guess. */
export const groqSpeeds: Record<string, Speed> = {
  'openai/gpt-oss-120b': { waitMs: 200, read: 20_000, write: 500 },
  'openai/gpt-oss-20b': { waitMs: 200, read: 40_000, write: 1000 },
};

interface Options {
  clock?: Clock;
  plan?: 'free' | 'paid';
  limits?: Partial<Limits>;
  script?: Script;
  /** Gives the unused part of the cap back to the minute's allowance. */
  refunds?: boolean;
  /** How many tokens it counts for each of ours. */
  tokenRatio?: number;
  /** Service time by model, spent on the clock. */
  speeds?: Record<string, Speed>;
  /** Behaves like Ollama or llama.cpp at /v1: no key, no limits, and no usage unless asked. */
  local?: LocalServer;
}

const API_KEY = 'gsk_fake0123456789';

export async function startGroq(options: Options = {}) {
  const { clock = systemClock, plan = 'free', tokenRatio = 1.02, local } = options;
  const base = local ? '/v1' : '/openai/v1';
  const limits = { ...plans[plan], ...options.limits };
  const meters = new Map(local ? [] : groqModels.map((model) => [model, createMeter(model, limits, clock)]));
  const faults: { fault: Fault; times: number; model?: string }[] = [];

  function read({ body: bytes, request }: Exchange): GroqRequest {
    const body: Body = JSON.parse(bytes.toString());
    const { model, messages, tools, response_format } = body;
    const prompt = messages.map((message) => message.content).join('\n\n');
    const calls = messages.flatMap((message) => message.tool_calls ?? []).map((call) => call.function);
    const tokens = countTokens(prompt + JSON.stringify([tools, response_format, calls]));
    return {
      model,
      messages,
      prompt,
      tools: tools?.map((tool) => tool.function?.name ?? tool.type) ?? [],
      schemaName:
        response_format?.json_schema?.name ?? (prompt.startsWith('You plan web research') ? 'plan' : undefined),
      // The chat template adds a preamble, and marks around each message.
      promptTokens: Math.ceil(tokens * tokenRatio) + 70 + 4 * messages.length,
      maxTokens: (local ? undefined : body.max_completion_tokens) ?? body.max_tokens ?? Number.POSITIVE_INFINITY,
      body,
      headers: request.headers,
    };
  }

  function nextFault(model: string) {
    const due = faults.find((each) => each.times > 0 && (each.model ?? model) === model);
    if (due) due.times--;
    return due?.fault;
  }

  async function complete(exchange: Exchange) {
    let due = clock.now();
    const request = read(exchange);
    const { model, body, promptTokens, maxTokens } = request;
    const meter = meters.get(model);
    groq.requests.push(request);

    function refuse({ status, error, retryAfter }: Refusal) {
      groq.refusals.push({ status, message: error.message });
      exchange.json({ error }, status, { ...meter?.headers(), ...(retryAfter && { 'retry-after': `${retryAfter}` }) });
    }
    const breach = local ? breachOfLocal(body, promptTokens, local) : breachOfGroq(body);
    if (breach) return refuse(breach);
    const fault = nextFault(model);
    if (isError(fault)) return refuse(errors[fault](model, promptTokens + maxTokens));
    const overLimit = meter?.admit(promptTokens, maxTokens);
    if (overLimit) return refuse(overLimit);
    const headers = meter?.headers() ?? {};

    const answer = await groq.script(request);
    if (answer === undefined) {
      refuse(invalid('The script has no reply to this request.'));
      throw new Error(`Unexpected call to ${model} (${request.schemaName ?? 'text'}): ${request.prompt.slice(0, 300)}`);
    }
    const generation = generate(typeof answer === 'string' ? { text: answer } : answer, promptTokens, maxTokens);
    const written = generation.usage.completion_tokens;
    meter?.tpd.add(written - maxTokens - generation.usage.prompt_tokens_details.cached_tokens);
    for (const allowance of [meter?.tpm, meter?.tpd]) allowance?.add(generation.usage.prompt_tokens - promptTokens);
    if (options.refunds) meter?.tpm.add(written - maxTokens);

    const speed = options.speeds?.[model];
    // Each wait ends at a set time, so that late timers and this fake's own work do not add up.
    function take(ms: number) {
      due += ms;
      return clock.sleep(Math.max(0, due - clock.now()));
    }
    groq.answered.push({ request, usage: generation.usage });
    if (speed) await take(speed.waitMs + (1000 * promptTokens) / speed.read);
    await (body.stream ? deliverStream : deliverWhole)(exchange, {
      body,
      generation,
      headers,
      local: Boolean(local),
      rejection: local ? undefined : rejectionOf(generation, body),
      mishap: fault,
      write: async (share) => speed && take((1000 * share * written) / speed.write),
    });
  }

  const { url, close } = await serve((exchange) => {
    const { request, json } = exchange;
    if (!local && request.headers.authorization !== `Bearer ${API_KEY}`) {
      groq.refusals.push({ status: 401, message: 'Invalid API Key' });
      return json({ error: invalid('Invalid API Key', 'invalid_api_key').error }, 401);
    }
    const route = `${request.method} ${exchange.url.pathname}`;
    if (route === `POST ${base}/chat/completions`) return complete(exchange);
    if (route !== `GET ${base}/models`)
      return json({ error: invalid(`Unknown URL: ${route}`, 'unknown_url').error }, 404);
    const data = (local ? localModels(local) : groqModels).map((id) => ({
      id,
      object: 'model',
      created: 0,
      owned_by: '',
    }));
    return json({ object: 'list', data });
  });

  const groq = {
    url,
    close,
    env: (local
      ? { LLM_BASE_URL: url + base, FOOTNOTE_MODEL: localModels(local)[0] }
      : { GROQ_API_KEY: API_KEY, GROQ_BASE_URL: url }) as Record<string, string>,
    /** The same, for `createModel`. */
    settings: local ? { server: { url: url + base }, model: localModels(local)[0] } : { apiKey: API_KEY, baseUrl: url },
    script: options.script ?? ((() => undefined) as Script),
    /** Every request for a completion, refused or not. */
    requests: [] as GroqRequest[],
    answered: [] as { request: GroqRequest; usage: Generation['usage'] }[],
    refusals: [] as { status: number; message: string }[],
    /** Spoils the next `times` requests, to one model or to any. */
    fail(fault: Fault, { times = 1, model }: { times?: number; model?: string } = {}) {
      faults.push({ fault, times, model });
    },
    /** Uses up tokens as another program with the same key would. */
    spend(model: string, allowance: 'tpm' | 'tpd', tokens: number) {
      meters.get(model)?.[allowance].add(tokens);
    },
  };
  return groq;
}
