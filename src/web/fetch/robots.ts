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
const FORBID_ALL = 'User-agent: *\nDisallow: /';
/** How long pages wait for a site's rules. Rules that come later, up to the deadline, bind the next pages. */
const PATIENCE = 1.5 * SECOND;
const DEADLINE = 5 * SECOND;

/** Returns a check that throws when a site's robots.txt forbids the address. */
export function createRobotsCheck(
  download: Download,
  store: Store,
  clock: Clock,
): (url: URL, intranet: boolean) => Promise<void> {
  const cache = createCache<string>('robots', store, clock);
  const loading = new Map<string, Promise<string | undefined>>();

  async function load(file: URL, intranet: boolean): Promise<string> {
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
      const rules = status >= 500 ? FORBID_ALL : status === 200 ? new TextDecoder().decode(bytes) : '';
      await cache.set(file.href, rules, status >= 500 || status === 429 ? MINUTE : DAY);
      return rules;
    } catch (error) {
      if (error === late) await cache.set(file.href, '', 10 * MINUTE);
      return '';
    }
  }

  function loadOnce(file: URL, intranet: boolean): Promise<string | undefined> {
    const loaded = (): Promise<string> => load(file, intranet).finally(() => loading.delete(file.href));
    const rules = loading.get(file.href) ?? within(PATIENCE, loaded());
    loading.set(file.href, rules);
    return rules;
  }

  return async (url, intranet) => {
    const file = new URL('/robots.txt', url);
    const rules = (await cache.get(file.href)) ?? (await loadOnce(file, intranet));
    if (rules && parseRobots(file.href, rules).isDisallowed(url.href, ROBOT_NAME)) {
      throw new FootnoteError("The site's robots.txt does not allow reading this page.");
    }
  };
}
