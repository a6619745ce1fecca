import type { z } from 'zod';
import { FootnoteError } from '../core/errors.ts';
import type { RunContext } from '../core/run-context.ts';

/** Groq meters each model separately, so the main model writes while the fast one plans and checks. */
export type Role = 'main' | 'fast';

export interface ToolCall {
  id: string;
  name: string;
  /** JSON as the model wrote it, which may be broken. */
  arguments: string;
}

export type Message =
  | { role: 'system' | 'user'; content: string }
  | { role: 'assistant'; content: string; toolCalls?: ToolCall[] }
  | { role: 'tool'; content: string; toolCallId: string };

export interface ToolSpec {
  name: string;
  description: string;
  input: z.ZodType;
}

export interface Call {
  role: Role;
  /** The other role's model takes it, if that one has room now and this one would have to wait for its allowance. */
  eitherModel?: boolean;
  /** A word for the trace, such as `plan` or `write`. */
  purpose: string;
  /** The output cap, reasoning included. Groq counts it against the minute's allowance before it answers. */
  maxTokens: number;
  /**
   * Builds messages whose contents hold at most `room` tokens. It is asked again with less room when a server finds
   * the request too large, and the last messages that it built are the ones that were answered.
   */
  prompt(room: number): Message[];
  tools?: ToolSpec[];
  /** Gets the whole text so far as it streams in. After a retry the text starts again. */
  onText?(text: string): void;
}

export interface Reply {
  text: string;
  toolCalls: ToolCall[];
  /** The text ran into the output cap. */
  cutOff: boolean;
}

/** A result of Groq's own web search. */
export interface Found {
  url: string;
  title: string;
  /** Often empty. */
  content: string;
}

export type ModelRun = Pick<RunContext, 'signal' | 'emit'>;

export interface Allowance {
  /** Groq's free plan is assumed until a response says otherwise. A server behind LLM_BASE_URL is `unmetered`. */
  plan: 'free' | 'paid' | 'unmetered';
  /** Infinity when unmetered. */
  tokensPerMinute: number;
  /** By our own count, which misses what other programs spend with the key. Infinity without a daily limit. */
  tokensLeftToday: number;
}

/** Each answered call emits a `model` event with its usage, and each pause for a rate limit a `wait` event. */
export interface Model {
  complete(call: Call, run: ModelRun): Promise<Reply>;
  /**
   * `schema` describes an object. Groq either streams a reply or holds it to a schema, so a call with `onText` has to
   * show the shape in its prompt, and is held to the schema only after a streamed reply has broken it.
   */
  json<T>(call: Omit<Call, 'tools'>, schema: z.ZodType<T>, run: ModelRun): Promise<T>;
  /** Has Groq's `browser_search` tool look a query up. Other servers have no such tool. */
  searchWeb?(query: string, run: ModelRun): Promise<Found[]>;
  /** The most tokens, in and out together, that one request for this role may hold. */
  capacity(role: Role): Promise<number>;
  allowance(role: Role): Promise<Allowance>;
}

/**
 * No model could answer, after every retry and fallback.
 * `settings` is for the operator to mend, such as a wrong key; the others pass with time or with another request.
 */
export class ModelError extends FootnoteError {
  readonly reason: 'settings' | 'quota' | 'outage' | 'too-large' | 'bad-output';

  constructor(reason: ModelError['reason'], message: string) {
    super(message);
    this.reason = reason;
  }
}
