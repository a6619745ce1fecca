import type { Hit, Query } from '../web.ts';
import { HIT_COUNT, type RawHit } from './backend.ts';
import { clip, oneLine } from './text.ts';

const TITLE_LENGTH = 200;
const EXCERPT_LENGTH = 1500;
const TRACKING = /^(utm_\w+|gclid|fbclid|msclkid|srsltid)$/;

/** Web addresses only, each once, in plain text, and within the query's site and dates. An undated hit stays. */
export function tidyHits(raw: RawHit[], { site, since }: Query): Hit[] {
  const hits = new Map<string, Hit>();
  for (const hit of raw) {
    const url = webAddress(hit.url);
    const published = dayOf(hit.published);
    if (!url || (site && !isWithin(url.hostname, site)) || (since && published && published < since)) continue;
    const identity = url.host.replace(/^www\./, '') + url.pathname.replace(/\/$/, '') + url.search;
    if (hits.has(identity)) continue;
    hits.set(identity, {
      url: url.href,
      title: plainText(hit.title, TITLE_LENGTH) || url.hostname,
      excerpt: plainText(hit.excerpt, EXCERPT_LENGTH),
      ...(published && { published }),
    });
    if (hits.size === HIT_COUNT) break;
  }
  return [...hits.values()];
}

export function isWithin(host: string, site: string): boolean {
  return host === site || host.endsWith(`.${site}`);
}

function webAddress(address: string): URL | undefined {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  url.hash = '';
  // Going through `searchParams` would re-encode the parameters that stay.
  const parameters = url.search.slice(1).split('&');
  url.search = parameters.filter((parameter) => !TRACKING.test(parameter.replace(/=.*/, ''))).join('&');
  return url;
}

/** The day as the publisher wrote it, whatever our time zone: from ISO 8601, or from `Tue, 05 Mar 2024 …`. */
function dayOf(date: string | null | undefined): string | undefined {
  const [day] = date?.match(/^\d{4}-\d\d-\d\d|\b\d\d? [A-Z][a-z]{2} \d{4}/) ?? [];
  const time = Date.parse(`${day} 00:00 UTC`);
  return day && time ? new Date(time).toISOString().slice(0, 10) : undefined;
}

/** Several services quote pages as Markdown. */
function plainText(markdown: string | null | undefined, length: number): string {
  const text = (markdown ?? '')
    .slice(0, 4 * length)
    .replace(/!\[[^[\]]*\]\([^()]*\)/g, '')
    .replace(/\[([^[\]]*)\]\((?:https?:|[/#])(?:[^()]|\([^()]*\))*\)/g, '$1')
    .replace(/(?<!\w)\*\*(\S[^*\n]*)\*\*/g, '$1')
    .replace(/^#{1,6} /gm, '');
  return clip(oneLine(text), length);
}
