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
  const { endpoint, names, ids } = serverOf(settings);
  const budget = budgetOf(settings, endpoint, dependencies);
  const onGroq = !settings.server;
  const prices = { ...(onGroq && GROQ_PRICES), ...settings.prices };
  const targetOf = (id: string): Target => ({ id, onGroq, lacks: new Set() });
  const main = targetOf(ids.main);
  const fast = ids.fast === ids.main ? main : targetOf(ids.fast);
  const targets: Record<Role, Target> = { main, fast };
  // Only gpt-oss can search. As a target of its own, a refusal of that tool is not taken for a lack of all tools.
  const searcher = targetOf(ids.fast.includes('gpt-oss') ? ids.fast : DEFAULT_MODELS.fast);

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

/** Where requests go, for which models, and what to call them in a message. */
export function serverOf(settings: ModelSettings): { endpoint: Endpoint; names: Names; ids: Record<Role, string> } {
  const { server, apiKey, baseUrl = 'https://api.groq.com', stallMs, model = DEFAULT_MODELS.main } = settings;
  const ids = { main: model, fast: settings.fastModel ?? (server ? model : DEFAULT_MODELS.fast) };
  if (server) {
    // A local server may have to load the model, and then read the prompt on a CPU.
    const endpoint = { url: server.url, apiKey: server.apiKey, stallMs: stallMs ?? 4.5 * MINUTE };
    return { endpoint, names: SERVER_NAMES, ids };
  }
  const endpoint = { url: `${baseUrl.replace(/\/$/, '')}/openai/v1`, apiKey, stallMs: stallMs ?? 20 * SECOND };
  return { endpoint, names: GROQ_NAMES, ids };
}

function budgetOf({ server }: ModelSettings, { url, apiKey }: Endpoint, { store, clock }: Dependencies): Budget {
  // Ollama's default, past which it drops text without a word.
  if (server) return unmeteredBudget(server.contextTokens ?? 4096);
  return groqBudget(createHash('sha256').update(`${url} ${apiKey}`).digest('hex').slice(0, 16), store, clock);
}
