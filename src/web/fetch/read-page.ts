import type { Response } from 'undici';
import { type Clock, HOUR, MINUTE, SECOND } from '../../core/clock.ts';
import { FootnoteError } from '../../core/errors.ts';
import { readDocument } from '../../documents/read-document.ts';
import type { Store } from '../../store/store.ts';
import { createCache } from '../cache.ts';
import { readBody } from '../http.ts';
import { shareInFlight, withDeadline } from '../waiting.ts';
import type { Page, ReadOptions, Web } from '../web.ts';
import { admit, type IsListed, parseAddress } from './address-guard.ts';
import type { Download } from './download.ts';
import { createRobotsCheck } from './robots.ts';

const MEGABYTE = 1024 * 1024;
const MAX_TEXT_MB = 8;
const MAX_FILE_MB = 25;
const DEADLINE = 20 * SECOND;
/** Someone who gives an address may just have changed the page. */
const MAX_AGE = { found: HOUR, given: 2 * MINUTE };

interface Visit {
  page: Page;
  origin: ReadOptions['origin'];
  /** The addresses on the way to the page that only `FOOTNOTE_ALLOW_HOSTS` opened. */
  privateHops: string[];
}

interface Parts {
  download: Download;
  isListed: IsListed;
  store: Store;
  clock: Clock;
}

export function createPageReader({ download, isListed, store, clock }: Parts): Web['read'] {
  const cache = createCache<Visit>('pages', store, clock);
  const checkRobots = createRobotsCheck(download, store, clock);
  const share = shareInFlight<Page>();

  /** Whether these options would have led to the page as well. */
  function mayReuse(visit: Visit, { origin, intranet }: ReadOptions): boolean {
    if (origin === 'found' && visit.origin === 'given') return false;
    return visit.privateHops.every((hop) => intranet && isListed(new URL(hop)));
  }

  async function visit(start: URL, { signal, origin, intranet }: ReadOptions): Promise<Visit> {
    const privateHops: string[] = [];
    const { bytes, ...about } = await download(start, {
      signal,
      intranet,
      async beforeHop(url) {
        if (isListed(url)) privateHops.push(url.origin);
        if (origin === 'found') await checkRobots(url, intranet);
      },
      read: receive,
    });
    return { page: { ...(await readDocument(bytes, about, signal)), url: about.url }, origin, privateHops };
  }

  return async (address, options) => {
    const url = parseAddress(address);
    admit(url, options.intranet, isListed);
    return share(`${options.origin} ${options.intranet} ${url}`, options.signal, async (signal) => {
      const cached = await cache.get(url.href, MAX_AGE[options.origin]);
      if (cached && mayReuse(cached, options)) return cached.page;
      const error = new FootnoteError(`The page took more than ${DEADLINE / SECOND} seconds to read.`);
      const fresh = await withDeadline({ ms: DEADLINE, error, signal }, (signal) => visit(url, { ...options, signal }));
      await cache.set(url.href, fresh, MAX_AGE[options.origin]);
      return fresh.page;
    });
  };
}

async function receive(response: Response, url: URL): Promise<{ bytes: Buffer; url: string; contentType?: string }> {
  // Bot checks answer 202 with a page that is only a challenge.
  if (!response.ok || response.status === 202) throw new FootnoteError(refusal(response.status));
  const contentType = response.headers.get('content-type') ?? undefined;
  if (/^(image|audio|video|font)\//i.test(contentType ?? '')) {
    throw new FootnoteError('That address holds a picture, sound or video, which cannot be read.');
  }
  const megabytes = /^text\/|html|json/i.test(contentType ?? '') ? MAX_TEXT_MB : MAX_FILE_MB;
  const tooLarge = new FootnoteError(`The page is larger than ${megabytes} MB.`);
  if (Number(response.headers.get('content-length')) > megabytes * MEGABYTE) throw tooLarge;
  const { bytes, complete } = await readBody(response, megabytes * MEGABYTE);
  if (!complete) throw tooLarge;
  return { bytes, url: url.href, contentType };
}

function refusal(status: number): string {
  if (status === 404 || status === 410) return `The page does not exist (HTTP ${status}).`;
  if (status >= 500) return `The site is having trouble (HTTP ${status}).`;
  return `The site refused to serve the page (HTTP ${status}).`;
}
