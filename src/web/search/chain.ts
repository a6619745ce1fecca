import { SECOND } from '../../core/clock.ts';
import type { ModelRun } from '../../model/model.ts';
import { within } from '../waiting.ts';
import type { Hit, SearchResult } from '../web.ts';
import { type BackendQuery, SearchFailure } from './backend.ts';
import { isWithin } from './hits.ts';
import type { Link, Outcome } from './link.ts';

/** How long a back end has to itself before the next one is asked as well. */
const HEAD_START = { usual: 2.5 * SECOND, slow: 8 * SECOND };
/** One back end's "nothing" may be a gap in its index. Two are believed, which spares the others' allowances. */
const EMPTY_ANSWERS = 2;

/** Asks the back ends in order, and takes the first hits to arrive. */
export function askChain(chain: Link[], query: BackendQuery, run: ModelRun): Promise<SearchResult> {
  // A back end that is overtaken runs on to its deadline, so that one that hangs gets its cool-down.
  // A slow one is stopped: it could spend tokens long after the run has ended.
  const settled = new AbortController();
  const untilSettled = { ...run, signal: AbortSignal.any([run.signal, settled.signal]) };
  const ask = (link: Link): Promise<Outcome> => link.search(query, link.backend.slow ? untilSettled : run);
  return race(chain, query, ask).finally(() => settled.abort());
}

async function race(chain: Link[], query: BackendQuery, ask: (link: Link) => Promise<Outcome>): Promise<SearchResult> {
  const links = chain.filter((link) => covers(link, query));
  const outcomes = new Map<Link, Outcome>();
  const pending = new Set<Promise<Link>>();
  const queue = [...links];
  // With nobody else to ask, a fault that may have passed is worth another try.
  const desperate = links.every((link) => link.resting());
  const emptyAnswers = (): Link[] => links.filter((link) => Array.isArray(outcomes.get(link)));

  function start(link: Link): boolean {
    const failure = link.resting();
    if (failure && !(desperate && (failure.kind === 'faulty' || failure.kind === 'unreachable'))) {
      outcomes.set(link, failure);
      return false;
    }
    const asked: Promise<Link> = ask(link).then((outcome) => {
      outcomes.set(link, outcome);
      pending.delete(asked);
      return link;
    });
    pending.add(asked);
    return true;
  }

  while (emptyAnswers().length < EMPTY_ANSWERS) {
    // A last resort is quick, and must not overtake a real search that is merely slow.
    const next = queue[0]?.backend.onlySite && pending.size > 0 ? undefined : queue.shift();
    if (next && !start(next)) continue;
    if (pending.size === 0) break;
    await within(next?.backend.slow ? HEAD_START.slow : HEAD_START.usual, Promise.race(pending));
    const winner = links.find((link) => hitsOf(outcomes.get(link)).length > 0);
    if (winner) return answered(winner, outcomes);
  }
  const [empty] = emptyAnswers();
  return empty ? answered(empty, outcomes) : blocked(chain, outcomes);
}

function covers({ backend: { onlySite } }: Link, { site }: BackendQuery): boolean {
  return !onlySite || !site || isWithin(site, onlySite) || isWithin(onlySite, site);
}

function hitsOf(outcome: Outcome | undefined): Hit[] {
  return Array.isArray(outcome) ? outcome : [];
}

function answered(link: Link, outcomes: Map<Link, Outcome>): SearchResult {
  const warnings = [...outcomes].flatMap(([{ backend }, outcome]) =>
    outcome instanceof SearchFailure && outcome.kind === 'settings' ? [`${backend.name}: ${outcome.message}`] : [],
  );
  return {
    status: 'answered',
    hits: hitsOf(outcomes.get(link)),
    backend: link.backend.name,
    lastResort: link.backend.onlySite !== undefined,
    ...(warnings.length > 0 && { warnings }),
  };
}

function blocked(chain: Link[], outcomes: Map<Link, Outcome>): SearchResult {
  const kinds = [...outcomes.values()].map((outcome) => outcome instanceof SearchFailure && outcome.kind);
  const failures = chain.map((link) => {
    const outcome = outcomes.get(link);
    const reason = outcome instanceof SearchFailure ? outcome.message : `searches only ${link.backend.onlySite}`;
    return { backend: link.backend.name, reason };
  });
  return { status: 'blocked', offline: kinds.length > 0 && kinds.every((kind) => kind === 'unreachable'), failures };
}
