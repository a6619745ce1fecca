import type { ZodType } from 'zod';
import { MINUTE, SECOND } from '../../core/clock.ts';
import type { ModelRun } from '../../model/model.ts';
import type { HttpRequest } from '../http.ts';
import type { BackendName } from '../settings.ts';
import type { Query } from '../web.ts';

/** How many hits a search returns at most. */
export const HIT_COUNT = 10;

export interface Backend {
  name: BackendName;
  perSecond?: number;
  atOnce?: number;
  /** It takes seconds even when all is well, so it gets longer to answer. */
  slow?: boolean;
  /** The one site that it covers. Such a back end is no web search, so what it finds is a last resort. */
  onlySite?: string;
  /** Returns no hits only when the service said that it found none. Otherwise throws a SearchFailure. */
  search(query: BackendQuery, ask: Ask, run: ModelRun): Promise<RawHit[]>;
}

export interface BackendQuery extends Query {
  /** The shortest of the usual periods that reaches back to `since`. */
  period?: 'day' | 'week' | 'month' | 'year';
}

/** A hit as a service gave it. The chain tidies and filters it. */
export interface RawHit {
  url: string;
  title?: string | null;
  excerpt?: string | null;
  published?: string | null;
}

/** Sends one request, within the back end's deadline. */
export type Ask = (url: URL, request?: HttpRequest) => Promise<Reply>;

export interface Reply {
  status: number;
  text: string;
  /** The `Retry-After` header, in milliseconds. */
  retryAfter?: number;
}

/** The message is safe to show: it never holds the service's own words, which may be a sales pitch or echo a key. */
export class SearchFailure extends Error {
  /** `blocked` and `settings` are the service's own verdict. The other kinds may be gone by the next request. */
  kind: 'blocked' | 'settings' | 'unreachable' | 'faulty';
  /** How long to leave the back end alone. */
  coolDown: number;

  constructor(kind: SearchFailure['kind'], message: string, coolDown = 30 * SECOND) {
    super(message);
    this.kind = kind;
    this.coolDown = coolDown;
  }
}

export const rateLimited = (coolDown = MINUTE): SearchFailure => new SearchFailure('blocked', 'rate limited', coolDown);

export const wrongKey = (setting: string): SearchFailure =>
  new SearchFailure('settings', `the key was refused; check ${setting}`, 10 * MINUTE);

export const outOfCredit = (setting: string): SearchFailure =>
  new SearchFailure('settings', `the account of ${setting} is out of credit; top it up or unset the key`, 30 * MINUTE);

export const unrecognised = (): SearchFailure => new SearchFailure('faulty', 'sent a reply that was not recognised');

/** The text of a successful reply. Statuses that mean the same at every service become failures here. */
export function textOf({ status, text, retryAfter }: Reply): string {
  if (status === 200) return text;
  if (status === 429) throw rateLimited(retryAfter);
  if (status === 401 || status === 403) throw new SearchFailure('blocked', `refused us (HTTP ${status})`, 10 * MINUTE);
  throw new SearchFailure('faulty', `failed (HTTP ${status})`);
}

export function parseJson<T>(text: string, shape: ZodType<T>): T {
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    throw unrecognised();
  }
}

export function postJson(body: object, headers: Record<string, string>): HttpRequest {
  return { method: 'POST', headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) };
}

/** `path` below a base address, which may have a path of its own. Undefined parameters are left out. */
export function endpoint(base: string, path: string, parameters: Record<string, string | undefined> = {}): URL {
  const url = new URL(base);
  url.pathname = url.pathname.replace(/\/*$/, path);
  for (const [name, value] of Object.entries(parameters)) if (value !== undefined) url.searchParams.set(name, value);
  return url;
}
