import { DAY, MINUTE } from '../core/clock.ts';

/** https://console.groq.com/docs/rate-limits */
export const FREE_PLAN = { tokensPerMinute: 8000, tokensPerDay: 200_000, requestsPerMinute: 30 };

/** The free plan's limits have moved over time, but stay far below the paid plan's 250,000. */
export const isFree = (tokensPerMinute: number): boolean => tokensPerMinute <= 30_000;

/** A request's place in the line, and once it is `sent`, its hold on tokens that Groq has yet to report as used. */
export interface Ticket {
  id: string;
  tokens: number;
  sent: boolean;
  /** In real time. It frees what a killed process held. */
  lapsesAt: number;
}

/** Our copy of what Groq has counted for one model, as of `at`. */
export interface Meter {
  at: number;
  usedThisMinute: number;
  usedToday: number;
  /** When the latest requests were admitted. */
  admissions: number[];
  /** Counts every admission, so that a response can tell whether its headers are the latest word. */
  serial: number;
  line: Ticket[];
  /** After a 429 for the minute. */
  pausedUntil: number;
  /** After a 429 for the day. */
  closedUntil: number;
  /** Limits that Groq has named: in a header, or for input and output alone, in a refusal. */
  limits: { total?: number; input?: number; output?: number };
}

export function newMeter(at: number): Meter {
  const counts = { usedThisMinute: 0, usedToday: 0, serial: 0, pausedUntil: 0, closedUntil: 0 };
  return { at, ...counts, admissions: [], line: [], limits: {} };
}

/** Brings the meter up to `now`. Groq's allowances refill continuously. */
export function advance(meter: Meter, tokensPerMinute: number, now: number): void {
  const elapsed = Math.max(0, now - meter.at);
  meter.at = now;
  meter.usedThisMinute = Math.max(0, meter.usedThisMinute - (elapsed * tokensPerMinute) / MINUTE);
  meter.usedToday = Math.max(0, meter.usedToday - (elapsed * FREE_PLAN.tokensPerDay) / DAY);
  for (const ticket of meter.line) if (ticket.lapsesAt < Date.now()) leaveLine(meter, ticket.id, ticket.sent);
}

export function leaveLine(meter: Meter, id: string, admitted: boolean): void {
  const ticket = meter.line.find((each) => each.id === id);
  meter.line = meter.line.filter((each) => each !== ticket);
  if (!ticket || !admitted) return;
  meter.usedThisMinute += ticket.tokens;
  meter.usedToday += ticket.tokens;
  meter.admissions = [...meter.admissions, meter.at].slice(-FREE_PLAN.requestsPerMinute);
  meter.serial++;
}

export const tokensOf = (tickets: Ticket[]): number => tickets.reduce((sum, ticket) => sum + ticket.tokens, 0);

/** Milliseconds until the minute's allowance covers all of `tickets`. */
export function delayFor(meter: Meter, tokensPerMinute: number, tickets: Ticket[]): number {
  const forTokens = ((meter.usedThisMinute + tokensOf(tickets) - tokensPerMinute) / tokensPerMinute) * MINUTE;
  const requests = [...meter.admissions, ...tickets.map(() => meter.at)];
  const blocker = isFree(tokensPerMinute) ? requests.at(-FREE_PLAN.requestsPerMinute - 1) : undefined;
  const forRequests = blocker === undefined ? 0 : blocker + MINUTE - meter.at;
  return Math.ceil(Math.max(0, forTokens, forRequests, meter.pausedUntil - meter.at));
}

export function leftToday(meter: Meter, tokensPerMinute: number): number {
  if (meter.closedUntil > meter.at) return 0;
  return isFree(tokensPerMinute) ? Math.max(0, Math.floor(FREE_PLAN.tokensPerDay - meter.usedToday)) : Infinity;
}

/** Milliseconds until the day's allowance holds `tokens` again. */
export function reopensIn(meter: Meter, tokens: number): number {
  if (meter.closedUntil > meter.at) return meter.closedUntil - meter.at;
  return ((meter.usedToday + tokens - FREE_PLAN.tokensPerDay) / FREE_PLAN.tokensPerDay) * DAY;
}

/** A header can raise the allowance only when it is the `latest` word: an older one misses what was admitted since. */
export function readHeaders(meter: Meter, headers: Headers, latest: boolean): void {
  const read = (name: string): number => Number.parseFloat(headers.get(`x-ratelimit-${name}`) ?? '');
  const limit = read('limit-tokens');
  const used = limit - read('remaining-tokens');
  if (limit > 0) meter.limits.total = limit;
  if (used >= 0) meter.usedThisMinute = latest ? used : Math.max(used, meter.usedThisMinute);
  if (read('remaining-requests') === 0) meter.closedUntil = meter.at + DAY / (read('limit-requests') || 1000);
}
