import { createHash } from 'node:crypto';
import type { z } from 'zod';
import { type Clock, MINUTE, SECOND } from '../core/clock.ts';
import type { Store } from '../store/store.ts';
import { readFound, searchTask } from './browser-search.ts';
import { type Budget, groqBudget, unmeteredBudget } from './budget.ts';
import { DEFAULT_MODELS, GROQ_PRICES, type Price } from './catalog.ts';
import { explain, GROQ_NAMES, type Names, SERVER_NAMES } from './explain.ts';
import { Failure, type FailureKind } from './failure.ts';
import type { Model, ModelRun, Reply, Role } from './model.ts';
import { readJson } from './read-output.ts';
import type { Target, Task } from './request-body.ts';
import { capacityOf, fitsAtOnce } from './size-request.ts';
import type { Answer, Endpoint } from './transport.ts';
import { withRetries } from './with-retries.ts';

export interface ModelSettings {
  apiKey?: string;
  baseUrl?: string;
  /** An OpenAI-compatible server to use in place of Groq. */
  server?: { url: string; apiKey?: string; contextTokens?: number };
  model?: string;
  fastModel?: string;
  /** By model id, over the built-in list. */
  prices?: Record<string, Price>;
  /** How long the server may stay silent. */
  stallMs?: number;
}

interface Dependencies {
  store: Store;
  clock: Clock;
}

/** Failures that the other model would share, or that the operator should hear of at once. */
const FINAL: FailureKind[] = [
  'wrong-key',
  'wrong-model',
  'wrong-url',
  'forbidden',
  'spend-limit',
  'unreachable',
  'too-large',
];

export function createModel(settings: ModelSettings, dependencies: Dependencies): Model {
  const { endpoint, budget, names } = providerOf(settings, dependencies);
  const onGroq = !settings.server;
  const prices = { ...(onGroq && GROQ_PRICES), ...settings.prices };
  const targetOf = (id: string): Target => ({ id, onGroq, lacks: new Set() });
  const main = targetOf(settings.model ?? DEFAULT_MODELS.main);
  const fastId = settings.fastModel ?? (onGroq ? DEFAULT_MODELS.fast : main.id);
  const fast = fastId === main.id ? main : targetOf(fastId);
  const targets: Record<Role, Target> = { main, fast };
  // Only gpt-oss can search. As a target of its own, a refusal of that tool is not taken for a lack of all tools.
  const searcher = targetOf(fastId.includes('gpt-oss') ? fastId : DEFAULT_MODELS.fast);

  const otherThan = (target: Target): Target => (target === main ? fast : main);

  async function choose(task: Task): Promise<Target> {
    const own = task.browses ? searcher : targets[task.role];
    if (!task.eitherModel) return own;
    for (const target of [own, otherThan(own)]) {
      if (fitsAtOnce(target, task, (await budget.status(target.id)).limits)) return target;
    }
    return own;
  }

  async function ask<T>(task: Task, read: (reply: Answer) => T, run: ModelRun, failed?: Target): Promise<T> {
    const target = failed ? otherThan(failed) : await choose(task);
    const job = { task, target, insteadOf: failed?.id, price: prices[target.id] };
    try {
      return await withRetries({ ...job, endpoint, budget, clock: dependencies.clock, run }, read);
    } catch (error) {
      run.signal.throwIfAborted();
      if (!(error instanceof Failure)) throw error;
      // A search has other back ends to turn to, and must leave the writer's allowance alone.
      if (!failed && !task.browses && main !== fast && !FINAL.includes(error.kind)) return ask(task, read, run, target);
      throw explain(error, names, {
        id: target.id,
        setting: target === main ? 'FOOTNOTE_MODEL' : 'FOOTNOTE_FAST_MODEL',
      });
    }
  }

  return {
    complete: (call, run) => ask(call, (reply) => reply, run),
    json: (call, schema, run) => ask({ ...call, schema }, (reply) => readWhole(reply, schema), run),
    searchWeb: onGroq ? (query, run) => ask(searchTask(query), readFound, run) : undefined,
    capacity: async (role) => capacityOf(targets[role], (await budget.status(targets[role].id)).limits),
    allowance: async (role) => (await budget.status(targets[role].id)).allowance,
  };
}

function readWhole<T>(reply: Reply, schema: z.ZodType<T>): T {
  if (reply.cutOff) throw new Failure('out-of-tokens');
  return readJson(reply.text, schema);
}

function providerOf(
  { server, apiKey, baseUrl = 'https://api.groq.com', stallMs }: ModelSettings,
  { store, clock }: Dependencies,
): { endpoint: Endpoint; budget: Budget; names: Names } {
  if (server) {
    return {
      // A local server may have to load the model, and then read the prompt on a CPU.
      endpoint: { url: server.url, apiKey: server.apiKey, stallMs: stallMs ?? 4.5 * MINUTE },
      // Ollama's default, past which it drops text without a word.
      budget: unmeteredBudget(server.contextTokens ?? 4096),
      names: SERVER_NAMES,
    };
  }
  const url = `${baseUrl.replace(/\/$/, '')}/openai/v1`;
  const account = createHash('sha256').update(`${url} ${apiKey}`).digest('hex').slice(0, 16);
  return {
    endpoint: { url, apiKey, stallMs: stallMs ?? 20 * SECOND },
    budget: groqBudget(account, store, clock),
    names: GROQ_NAMES,
  };
}
