import { createRequire } from 'node:module';
import { type Clock, DAY, MINUTE, SECOND } from '../../core/clock.ts';
import { FootnoteError } from '../../core/errors.ts';
import type { Store } from '../../store/store.ts';
import { createCache } from '../cache.ts';
import { ROBOT_NAME, readBody } from '../http.ts';
import { withDeadline, within } from '../waiting.ts';
import type { Download } from './download.ts';

// The package's types describe an ES module, but it is CommonJS.
const parseRobots: (url: string, text: string) => { isDisallowed(url: string, agent: string): boolean | undefined } =
  createRequire(import.meta.url)('robots-parser');

// RFC 9309 sets the size, the day of caching, and what each status means.
const MAX_BYTES = 500 * 1024;
/** Matching can take the length of the rules times that of the address, and holds up the whole process. */
const MAX_MATCH_STEPS = 1e8;
/** How long pages wait for a site's rules. Rules that come later, up to the deadline, bind the next pages. */
const PATIENCE = 1.5 * SECOND;
const DEADLINE = 5 * SECOND;

/** A site whose robots.txt answers with a server error is closed to robots. */
const SERVER_ERROR = false;
type Rules = string | typeof SERVER_ERROR;

/** Returns a check that throws when a site's robots.txt forbids the address. */
export function createRobotsCheck(
  download: Download,
  store: Store,
  clock: Clock,
): (url: URL, intranet: boolean) => Promise<void> {
  const cache = createCache<Rules>('robots', store, clock);
  const loading = new Map<Rules, Promise<Rules | undefined>>();

  async function load(file: URL, intranet: boolean): Promise<Rules> {
    const late = new Error('robots.txt is late');
    try {
      const { status, bytes } = await withDeadline({ ms: DEADLINE, error: late }, (signal) =>
        download(file, {
          signal,
          intranet,
          // Even an error page is read to its end, which leaves the connection warm for the page itself.
          read: async (response) => ({ status: response.status, ...(await readBody(response, MAX_BYTES)) }),
        }),
      );
      const rules = status >= 500 ? SERVER_ERROR : status === 200 ? new TextDecoder().decode(bytes) : '';
      await cache.set(file.href, rules, status >= 500 || status === 429 ? MINUTE : DAY);
      return rules;
    } catch (error) {
      if (error === late) await cache.set(file.href, '', 10 * MINUTE);
      return '';
    }
  }

  function loadOnce(file: URL, intranet: boolean): Promise<Rules | undefined> {
    const loaded = (): Promise<Rules> => load(file, intranet).finally(() => loading.delete(file.href));
    const rules = loading.get(file.href) ?? within(PATIENCE, loaded());
    loading.set(file.href, rules);
    return rules;
  }

  return async (url, intranet) => {
    const file = new URL('/robots.txt', url);
    const rules = (await cache.get(file.href)) ?? (await loadOnce(file, intranet));
    if (rules === SERVER_ERROR) throw new FootnoteError('The site is having trouble: its robots.txt gives an error.');
    if (!rules) return;
    const tooCostly = rules.length * url.href.length > MAX_MATCH_STEPS;
    if (tooCostly || parseRobots(file.href, rules).isDisallowed(url.href, ROBOT_NAME)) {
      throw new FootnoteError("The site's robots.txt does not allow reading this page.");
    }
  };
}
