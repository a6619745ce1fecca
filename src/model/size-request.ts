import type { Limits } from './budget.ts';
import { Failure } from './failure.ts';
import type { Message } from './model.ts';
import { type Body, requestBody, type Target, type Task } from './request-body.ts';
import { boundTokens, countTokens } from './tokens.ts';

/** What a chat template adds: a preamble, and marks around each message. */
const PREAMBLE_TOKENS = 100;
const MESSAGE_TOKENS = 6;
/** The messages allowed for before the prompt is built. A longer conversation is built again, with less room. */
const USUAL_MESSAGES = 4;

/** Our count is not the server's. Groq's default models share our vocabulary; those of other servers may not. */
const marginOf = (target: Target): number => (target.onGroq ? 1.04 : 1.15);

/** What earlier attempts at a call have changed about it. */
export interface Adjustments {
  cap: number;
  room: number;
  advice?: string;
}

export interface SizedRequest {
  body: Body;
  messages: Message[];
  cap: number;
  room: number;
  /** No fewer than the server will count. */
  inputTokens: number;
}

export function capacityOf(target: Target, limits: Limits): number {
  return Math.floor(limits.total / marginOf(target)) - PREAMBLE_TOKENS - USUAL_MESSAGES * MESSAGE_TOKENS;
}

/** Builds the request so that its prompt, tools, schema and output cap fit `limits` together. */
export function sizeRequest(target: Target, task: Task, limits: Limits, wanted: Adjustments): SizedRequest {
  const margin = marginOf(target);
  const cap = Math.floor(Math.min(wanted.cap, limits.output, limits.total * 0.6));
  const allowed = Math.floor(Math.min(limits.input, limits.total - cap) / margin);
  const build = (messages: Message[]): Body => requestBody(target, task, messages, cap, wanted.advice);

  function measure(body: Body, enough: number): number {
    const marks = PREAMBLE_TOKENS + MESSAGE_TOKENS * body.messages.length;
    return marks + boundTokens(textOf(body), enough - marks);
  }

  // Counted in bytes, the fixed parts take more room than they need, so that is done only while they are small.
  const fixed = measure(build([]), allowed / 5) + USUAL_MESSAGES * MESSAGE_TOKENS;
  let room = Math.min(wanted.room, allowed - fixed);
  for (let tries = 0; tries < 4 && room > 0; tries++) {
    const messages = task.prompt(room);
    const body = build(messages);
    const tokens = measure(body, Math.min(allowed, (limits.atOnce - cap) / margin));
    if (tokens <= allowed) return { body, messages, cap, room, inputTokens: Math.floor(tokens * margin) };
    room -= (tokens - allowed) * 2 ** tries;
  }
  throw new Failure('too-large');
}

/** Whether the request could be sent with no wait for the allowance. */
export function fitsAtOnce(target: Target, task: Task, limits: Limits): boolean {
  if (limits.atOnce >= limits.total) return true;
  try {
    const { inputTokens, cap } = sizeRequest(target, task, limits, { cap: task.maxTokens, room: Infinity });
    return inputTokens + cap <= limits.atOnce;
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
}

export function textOf({ messages, tools, response_format }: Body): string {
  const structured = [tools, response_format, ...messages.map((message) => message.tool_calls)].filter(Boolean);
  return [...messages.map((message) => message.content), ...structured.map((part) => JSON.stringify(part))].join('\n');
}

/** The room to offer after the server has found `request` too large. */
export function roomAfter({ messages, room, cap }: SizedRequest, { details: { limit } }: Failure): number {
  if (limit?.name === 'OTPM') return room;
  const used = Math.min(room, countTokens(messages.map((message) => message.content).join('\n')));
  const output = limit?.name === 'TPM' ? cap : 0;
  const share = limit ? (0.95 * (limit.size - output)) / (limit.requested - output) : 0.6;
  return Math.floor(used * Math.min(0.9, Math.max(0.25, share)));
}
