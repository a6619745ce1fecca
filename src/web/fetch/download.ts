import type { Response } from 'undici';
import { FootnoteError } from '../../core/errors.ts';
import { type Http, networkFault } from '../http.ts';
import { admit, type IsListed, parseAddress } from './address-guard.ts';

const MAX_REDIRECTS = 8;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const ACCEPT = 'text/html,application/xhtml+xml,application/pdf;q=0.9,text/*;q=0.9,*/*;q=0.5';

const FAULTS = {
  unreachable: 'The site could not be reached.',
  untrusted: 'The site has no valid certificate.',
  broken: 'The site sent no complete reply.',
};

interface DownloadOptions<T> {
  signal: AbortSignal;
  intranet: boolean;
  /** Called for each address that the guard admits, before it is requested. Throws to refuse it. */
  beforeHop?(url: URL): Promise<void>;
  read(response: Response, url: URL): Promise<T>;
}

export type Download = <T>(url: URL, options: DownloadOptions<T>) => Promise<T>;

/** GET with the address guard on every hop. Throws a FootnoteError, or the signal's reason. */
export function createDownloader(pools: { trusted: Http; guarded: Http; isListed: IsListed }): Download {
  return async (start, { signal, intranet, beforeHop, read }) => {
    let url = start;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const http = admit(url, intranet, pools.isListed) === 'listed' ? pools.trusted : pools.guarded;
      await beforeHop?.(url);
      let response: Response | undefined;
      try {
        response = await get(http, url, signal);
        const location = REDIRECTS.has(response.status) && response.headers.get('location');
        if (!location) return await read(response, url);
        // Headers arrive as Latin-1, but sites write addresses in UTF-8.
        url = parseAddress(Buffer.from(location, 'latin1').toString(), url);
      } catch (error) {
        signal.throwIfAborted();
        throw explain(error);
      } finally {
        if (!response?.bodyUsed) response?.body?.cancel().catch(() => {});
      }
    }
    throw new FootnoteError('The page redirects too many times.');
  };
}

/** A server may close a warm connection just as it is reused, so a broken one gets a second try. */
function get(http: Http, url: URL, signal: AbortSignal): Promise<Response> {
  const send = (): Promise<Response> => http.send(url, { signal, headers: { accept: ACCEPT } });
  return send().catch((error: Error) => {
    if (networkFault(error) !== 'broken' || error.cause instanceof FootnoteError) throw error;
    return send();
  });
}

function explain(error: unknown): FootnoteError {
  const known = [error, (error as Error).cause].find((candidate) => candidate instanceof FootnoteError);
  return known ?? new FootnoteError(FAULTS[networkFault(error)]);
}
