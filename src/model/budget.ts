import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { type Clock, SECOND } from '../core/clock.ts';
import { takeTurns } from '../core/take-turns.ts';
import type { Store } from '../store/store.ts';
import { GROQ_CONTEXT_TOKENS, GROQ_OUTPUT_TOKENS } from './catalog.ts';
import { Failure } from './failure.ts';
import {
  advance,
  delayFor,
  FREE_PLAN,
  isFree,
  leaveLine,
  leftToday,
  type Meter,
  newMeter,
  readHeaders,
  reopensIn,
  tokensOf,
} from './meter.ts';
import type { Allowance, ModelRun } from './model.ts';

/** The most tokens that one request may hold, by the server's count. */
export interface Limits {
  total: number;
  input: number;
  output: number;
  /** What could be sent without a wait. */
  atOnce: number;
}

export interface Reservation {
  /** The server has begun to answer. */
  admitted(headers: Headers): Promise<void>;
  /** Ends the reservation, with the tokens that counted against the day, if known, or with what went wrong. */
  close(outcome: { spent?: number; failure?: Failure }): Promise<void>;
}

export interface Budget {
  status(model: string): Promise<{ limits: Limits; allowance: Allowance }>;
  /** Waits its turn for `tokens`. Throws a Failure when no wait would do. */
  reserve(model: string, tokens: number, run: ModelRun): Promise<Reservation>;
}

export function unmeteredBudget(contextTokens: number): Budget {
  const limits = { total: contextTokens, input: contextTokens, output: contextTokens, atOnce: contextTokens };
  return {
    status: async () => ({
      limits,
      allowance: { plan: 'unmetered', tokensPerMinute: Infinity, tokensLeftToday: Infinity },
    }),
    reserve: async () => ({ admitted: async () => {}, close: async () => {} }),
  };
}

type Meters = Record<string, Meter>;

const TICKET_MS = 5 * SECOND;

/** Groq's limits for one `account`, shared through the store by every process that uses it. */
export function groqBudget(account: string, store: Store, clock: Clock): Budget {
  const table = store.table<Meters>('model-budget');
  const inTurn = takeTurns();

  function current(meters: Meters, model: string): [meter: Meter, tokensPerMinute: number] {
    const meter = meters[model] ?? newMeter(clock.now());
    // The plan is the account's, so one model's headers speak for a model that has not answered yet.
    const others = Object.values(meters).map((each) => each.limits.total ?? 0);
    const tokensPerMinute = meter.limits.total ?? others.find((limit) => !isFree(limit)) ?? FREE_PLAN.tokensPerMinute;
    advance(meter, tokensPerMinute, clock.now());
    return [meter, tokensPerMinute];
  }

  /** Changes take turns, because the store's lease would serve them in any order. */
  function change<T>(model: string, edit: (meter: Meter, tokensPerMinute: number) => T): Promise<T> {
    return inTurn(async () => {
      let outcome!: T;
      await table.update(account, (meters = {}) => {
        const [meter, tokensPerMinute] = current(meters, model);
        outcome = edit(meter, tokensPerMinute);
        return { ...meters, [model]: meter };
      });
      return outcome;
    });
  }

  /** Resolves to the meter's serial at the moment of sending. */
  async function waitInLine(model: string, id: string, tokens: number, run: ModelRun): Promise<number> {
    // A signal of its own, because Node warns of a leak when more than ten sleepers listen to one.
    const signal = AbortSignal.any([run.signal]);
    for (let announced = 0; ; ) {
      signal.throwIfAborted();
      const turn = await change(model, (meter, tokensPerMinute) => takeTurn(meter, tokensPerMinute, id, tokens));
      if (turn instanceof Failure) throw turn;
      if (turn.delay === 0) return turn.serial;

      // The headers of a request under way may shorten the wait, or end it by revealing a paid plan.
      if (turn.awaitsHeaders) {
        await setTimeout(25, undefined, { signal });
        continue;
      }
      const until = clock.now() + turn.delay;
      if (Math.abs(until - announced) > 3 * SECOND) {
        announced = until;
        run.emit({ type: 'wait', reason: "Groq's per-minute limit", until });
      }
      await clock.sleep(Math.min(turn.delay, SECOND), signal);
    }
  }

  return {
    async status(model) {
      const [meter, tokensPerMinute] = current((await table.get(account)) ?? {}, model);
      const total = Math.min(tokensPerMinute, GROQ_CONTEXT_TOKENS);
      const tokensLeftToday = leftToday(meter, tokensPerMinute);
      const atOnce = Math.min(tokensLeftToday, tokensPerMinute - meter.usedThisMinute - tokensOf(meter.line));
      return {
        limits: { input: total, output: GROQ_OUTPUT_TOKENS, ...meter.limits, total, atOnce },
        allowance: { plan: isFree(tokensPerMinute) ? 'free' : 'paid', tokensPerMinute, tokensLeftToday },
      };
    },

    async reserve(model, tokens, run) {
      const id = randomUUID();
      const serial = await waitInLine(model, id, tokens, run).catch(async (error: unknown) => {
        await change(model, (meter) => leaveLine(meter, id, false));
        throw error;
      });
      function hear(meter: Meter, admitted: boolean, headers?: Headers): void {
        const latest = meter.serial === serial;
        leaveLine(meter, id, admitted);
        if (headers) readHeaders(meter, headers, latest);
      }
      return {
        admitted: (headers) => change(model, (meter) => hear(meter, true, headers)),
        close: ({ spent = tokens, failure }) =>
          change(model, (meter) => {
            hear(meter, !failure?.details.turnedAway, failure?.details.headers);
            meter.usedToday = Math.max(0, meter.usedToday + spent - tokens);
            if (failure) learn(meter, failure);
          }),
      };
    },
  };
}

interface Turn {
  delay: number;
  serial: number;
  awaitsHeaders: boolean;
}

/** Joins the line or keeps a place in it. A ticket is sent once the allowance covers it and all that go before it. */
function takeTurn(meter: Meter, tokensPerMinute: number, id: string, tokens: number): Turn | Failure {
  if (tokens > tokensPerMinute) return new Failure('too-large');
  const ticket = meter.line.find((each) => each.id === id) ?? { id, tokens, sent: false, lapsesAt: 0 };
  if (!meter.line.includes(ticket)) meter.line.push(ticket);
  const due = meter.line.filter((each, place) => each.sent || place <= meter.line.indexOf(ticket));
  if (tokensOf(due) > leftToday(meter, tokensPerMinute)) {
    return new Failure('day-limit', { retryAfter: reopensIn(meter, tokensOf(due)) });
  }
  const delay = delayFor(meter, tokensPerMinute, due);
  ticket.sent = delay === 0;
  ticket.lapsesAt = Date.now() + TICKET_MS;
  return { delay, serial: meter.serial, awaitsHeaders: due.some((each) => each.sent) };
}

/** Keeps what a refusal tells of the limits. */
function learn(meter: Meter, { kind, details }: Failure): void {
  const { limit, retryAfter = 5 * SECOND } = details;
  if (kind === 'minute-limit') meter.pausedUntil = meter.at + retryAfter;
  if (kind === 'day-limit') meter.closedUntil = meter.at + retryAfter;
  if (limit?.name === 'TPM') meter.limits.total = limit.size;
  if (limit?.name === 'ITPM') meter.limits.input = limit.size;
  if (limit?.name === 'OTPM') meter.limits.output = limit.size;
  if (limit?.name === 'TPD') meter.usedToday = FREE_PLAN.tokensPerDay - (limit.size - limit.used);
}
