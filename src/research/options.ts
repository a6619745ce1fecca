import { z } from 'zod';
import { DAY } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import { DEPTHS, type Depth } from './depths.ts';

export interface ResearchOptions {
  depth: Depth;
  /** Rounds of gathering, in place of the depth's own number. */
  rounds?: number;
  site?: string;
  /** `YYYY-MM-DD`. */
  since?: string;
  web: boolean;
}

/** Options as people type them. */
export interface TypedOptions {
  depth?: string;
  rounds?: string | number;
  site?: string;
  since?: string;
  web?: boolean;
}

const MAX_QUESTION_LENGTH = 6000;

const MAX_ROUNDS = 10;
const DAYS_IN: Record<string, number> = { d: 1, w: 7, m: 30, y: 365 };

export function checkQuestion(text: string): string {
  const question = text.trim();
  if (!question) throw new FootnoteError('There is no question. Try: how are heat pump sales doing in Europe?');
  if (question.length > MAX_QUESTION_LENGTH) {
    throw new FootnoteError(
      `The question has ${question.length} characters and the limit is ${MAX_QUESTION_LENGTH}. Attach the long part as a file.`,
    );
  }
  return question;
}

export function parseOptions(
  { depth = 'standard', rounds, site, since, web = true }: TypedOptions,
  now: number,
): ResearchOptions {
  const known = DEPTHS.find((name) => name === depth.toLowerCase());
  if (!known) throw new FootnoteError(`"${depth}" is not a depth. Use one of: ${DEPTHS.join(', ')}.`);
  return {
    depth: known,
    rounds: rounds === undefined ? undefined : parseRounds(rounds),
    site: site === undefined ? undefined : parseSite(site),
    since: since === undefined ? undefined : parseSince(since, now),
    web,
  };
}

function parseRounds(typed: string | number): number {
  const rounds = Number(typed);
  if (Number.isInteger(rounds) && rounds >= 1 && rounds <= MAX_ROUNDS) return rounds;
  throw new FootnoteError(`"${typed}" is not a number of rounds. Use a whole number from 1 to ${MAX_ROUNDS}.`);
}

function parseSite(site: string): string {
  const host = URL.parse(site.includes('://') ? site : `https://${site.replace(/^\*?\./, '')}`)?.hostname;
  if (host && /^[a-z\d.-]+$/.test(host)) return host.replace(/^www\./, '');
  throw new FootnoteError(`"${site}" is not a site. Give one host name, such as europa.eu.`);
}

function parseSince(since: string, now: number): string {
  const day = (time: number): string => new Date(time).toISOString().slice(0, 10);
  const [, count, unit] = /^([1-9]\d{0,2})? ?(d|w|m|y)(?:ays?|eeks?|onths?|ears?)?$/.exec(since.toLowerCase()) ?? [];
  if (unit) return day(now - Number(count ?? 1) * (DAYS_IN[unit] ?? 0) * DAY);

  const date = since + '0000-01-01'.slice(since.length);
  if (![4, 7, 10].includes(since.length) || !z.iso.date().safeParse(date).success) {
    throw new FootnoteError(
      `"${since}" is not a date for since. Use 2026, 2026-03, 2026-03-15, or an age such as 30d.`,
    );
  }
  if (date > day(now + DAY)) throw new FootnoteError(`The date for since, ${date}, is in the future. Use a past one.`);
  return date;
}
