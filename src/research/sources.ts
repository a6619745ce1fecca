import { DAY } from '../core/clock.ts';
import { type Source, sourceLabel } from '../reports/report.ts';
import type { Material } from './brief.ts';

type Weighed = Material & { weight: number };

/** Governments, universities, treaty bodies, and the homes of papers and standards. */
const OFFICIAL =
  /(?:^|\.)(?:gov|edu|mil|int|(?:gov|gouv|gob|go|gv|gc|ac|edu)\.[a-z]{2}|europa\.eu|bund\.de|admin\.ch|(?:un|oecd|imf|worldbank|arxiv|doi|ietf|w3|rfc-editor)\.org)$/;
/** Places where anyone may post. */
const HEARSAY =
  /(?:^|\.)(?:reddit|quora|medium|linkedin|facebook|instagram|tiktok|pinterest|youtube|x|twitter|blogspot|wordpress)\.com$/;

const YEAR = 365 * DAY;
/** Shorter lines, such as headings, recur in pages that have nothing to do with each other. */
const TELLING_LENGTH = 60;
/** A page that shares this much of its text with another is a copy of it. */
const COPIED_SHARE = 0.6;

/** Weighs each source, and keeps a syndicated text only in the source that is likeliest to be its original. */
export function judgeSources(material: Material[], question: string, today: string): Weighed[] {
  const weighed = material.map((item) => ({
    ...item,
    weight: standing(item.source, question) * recency(item.source, question, today),
  }));
  const originalFirst = weighed.toSorted(
    ({ source: a }, { source: b }) =>
      standing(b, question) - standing(a, question) || (a.published ?? '9').localeCompare(b.published ?? '9'),
  );
  const seen = new Set<string>();
  for (const item of originalFirst.filter(({ source }) => source.kind === 'page')) {
    const lines = item.text.split('\n');
    // What a copy adds or changes, such as a corrected figure, stays.
    const own = lines.filter((line) => !seen.has(line)).join('\n');
    if (own.length <= (1 - COPIED_SHARE) * item.text.length) item.text = own;
    for (const line of lines) if (line.length >= TELLING_LENGTH && !line.startsWith('|')) seen.add(line);
  }
  return weighed;
}

function standing(source: Source, question: string): number {
  if (source.kind !== 'page') return source.kind === 'message' ? 0.9 : 1.15;
  if (source.excerptOnly) return 0.9;
  const host = sourceLabel(source);
  // A question about PostgreSQL is best answered at postgresql.org.
  const owner = host.split('.').at(-2) ?? '';
  const isSubject = owner.length > 3 && question.toLowerCase().split(/\W+/).includes(owner);
  if (isSubject || OFFICIAL.test(host)) return 1.15;
  return HEARSAY.test(host) ? 0.87 : 1;
}

function recency({ published }: Source, question: string, today: string): number {
  const years = question.match(/\b(?:1\d|20)\d\d\b/g) ?? [];
  const isAboutThePast = years.some((year) => Number(year) < Number(today.slice(0, 4)) - 2);
  if (!published || isAboutThePast) return 1;
  const age = (Date.parse(today) - Date.parse(published)) / YEAR;
  if (age <= 1) return 1.08;
  return age > 3 ? 0.92 : 1;
}
