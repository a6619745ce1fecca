import { type Clock, HOUR, MINUTE, SECOND } from '../../core/clock.ts';
import type { ModelRun } from '../../model/model.ts';
import { type Http, networkFault, readBody } from '../http.ts';
import { withDeadline } from '../waiting.ts';
import type { Hit } from '../web.ts';
import { type Ask, type Backend, type BackendQuery, type RawHit, SearchFailure, unrecognised } from './backend.ts';
import { tidyHits } from './hits.ts';
import { createThrottle } from './throttle.ts';

const DEADLINE = { usual: 8 * SECOND, slow: MINUTE };
const MAX_REPLY_BYTES = 4 * 1024 * 1024;
/** A failure that passes within this time is waited out, once. */
const BRIEF = 2 * SECOND;
const SHORTEST_REST = 5 * SECOND;

export type Outcome = Hit[] | SearchFailure;

/** One back end's place in the chain: its pace, its deadline and its cool-down. */
export interface Link {
  backend: Backend;
  /** The failure that it is cooling down from, if any. */
  resting(): SearchFailure | undefined;
  /** Rejects only when the run's signal aborts. */
  search(query: BackendQuery, run: ModelRun): Promise<Outcome>;
}

export function createLink(backend: Backend, http: Http, clock: Clock): Link {
  const throttle = createThrottle(backend, clock);
  let last: { failure: SearchFailure; until: number } | undefined;
  const resting = (): SearchFailure | undefined => (last && clock.now() < last.until ? last.failure : undefined);

  function rest(failure: SearchFailure): void {
    const until = clock.now() + Math.min(Math.max(failure.coolDown, SHORTEST_REST), HOUR);
    if (until > (last?.until ?? 0)) last = { failure, until };
  }

  async function attempt(query: BackendQuery, { signal, emit }: ModelRun): Promise<Outcome> {
    const ms = backend.slow ? DEADLINE.slow : DEADLINE.usual;
    const error = new SearchFailure('faulty', `did not answer in ${ms / SECOND} seconds`, MINUTE);
    try {
      const search = (signal: AbortSignal): Promise<RawHit[]> =>
        backend.search(query, asker(http, signal), { signal, emit });
      return tidyHits(await withDeadline({ ms, error, signal }, search), query);
    } catch (error) {
      signal.throwIfAborted();
      return error instanceof SearchFailure ? error : unrecognised();
    }
  }

  async function search(query: BackendQuery, run: ModelRun, mayRetry = true): Promise<Outcome> {
    const before = resting();
    const worthRetry = (failure: SearchFailure): boolean => mayRetry && failure.coolDown <= BRIEF;

    const outcome = await throttle(async () => {
      // Another query may have been turned away while this one waited.
      const failure = resting();
      if (failure && failure !== before) return failure;
      const outcome = await attempt(query, run);
      if (outcome instanceof SearchFailure && !worthRetry(outcome)) rest(outcome);
      else if (last?.failure === before) last = undefined;
      return outcome;
    }, run.signal);

    if (Array.isArray(outcome) || !worthRetry(outcome)) return outcome;
    await clock.sleep(outcome.coolDown, run.signal);
    return search(query, run, false);
  }

  return { backend, resting, search };
}

function asker(http: Http, signal: AbortSignal): Ask {
  return async (url, request) => {
    try {
      const response = await http.send(url, { ...request, signal });
      const { bytes } = await readBody(response, MAX_REPLY_BYTES);
      const retryAfter = Number(response.headers.get('retry-after')) * SECOND || undefined;
      return { status: response.status, text: bytes.toString(), retryAfter };
    } catch (error) {
      const fault = networkFault(error);
      if (fault === 'unreachable') throw new SearchFailure('unreachable', 'could not be reached', 10 * SECOND);
      if (fault === 'untrusted') throw new SearchFailure('faulty', 'has no valid certificate');
      throw new SearchFailure('faulty', 'dropped the connection', 0);
    }
  };
}
