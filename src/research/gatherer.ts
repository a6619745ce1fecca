import { EventEmitter, once } from 'node:events';
import { SECOND } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import type { RunContext } from '../core/run-context.ts';
import { readAhead } from '../evidence/narrow.ts';
import type { Hit, SearchResult, Web } from '../web/web.ts';
import type { Brief, Material } from './brief.ts';
import { isPromising, outdoes, type Prospect, prospectsOf } from './prospects.ts';

/** How long a page gets before the run may go on without it, and how long one gets that is needed. */
const PATIENCE_MS = 1.2 * SECOND;
const NEEDED_MS = 6 * SECOND;
const TOP_RESULTS = 2;
const FIRST_STEP = 'gather';

interface Lead {
  hit: Hit;
  /** Its best place in any result list, from 0. An address that the asker gave has none. */
  rank?: number;
  /** Whether a search returned it, which shows that it is public. */
  listed: boolean;
  startedAt: number;
  state: 'reading' | 'read' | 'failed' | 'too-old';
  page?: Material;
  failure?: string;
}

interface Tally {
  searches: SearchResult[];
  pagesTried: number;
  pagesRead: number;
  /** Addresses that the asker gave and that could not be read, each with the cause. */
  unread: string[];
}

/** Searches and reads side by side, and keeps all that one run has found. */
export interface Gatherer {
  /** Starts a search, and the reading of its best results. A repeated query is not sent again. `step` is the progress line that shows it. */
  search(query: string, pages: number, language?: string, step?: string): void;
  /** Starts reading an address that the asker gave. */
  open(url: string): void;
  /** Starts reading a source of an earlier report. */
  reopen(url: string): void;
  /**
   * Waits for the searches, for the quick pages that promise something, and for a slow one that stands out among the
   * results of a `main` query. It waits for other quick pages and slow top results only while there is not `enough`.
   */
  settle(main: string[], enough: () => boolean | Promise<boolean>): Promise<void>;
  /** The pages read so far. For one that failed or is slow, the search result's excerpt stands in. */
  material(): Material[];
  /** Whether a search returned this page. Any other may be private. */
  isListed(url: string): boolean;
  tally(): Tally;
  /** Drops the requests that are still open. */
  close(): void;
}

export function createGatherer(web: Web, brief: Brief, run: RunContext): Gatherer {
  const closing = new AbortController();
  const signal = AbortSignal.any([run.signal, closing.signal]);
  const searches = new Map<string, Promise<Prospect[]>>();
  const results: SearchResult[] = [];
  const leads = new Map<string, Lead>();
  const changes = new EventEmitter().setMaxListeners(0);

  function follow(hit: Hit, rank: number | undefined, listed: boolean): void {
    const known = leads.get(hit.url);
    if (known) {
      known.listed ||= listed;
      if (rank !== undefined && known.rank !== undefined) known.rank = Math.min(known.rank, rank);
      if (!known.hit.excerpt.includes(hit.excerpt)) known.hit.excerpt += `\n\n${hit.excerpt}`;
      return;
    }
    const lead: Lead = { hit: { ...hit }, rank, listed, startedAt: performance.now(), state: 'reading' };
    leads.set(hit.url, lead);
    void read(lead).then(() => changes.emit('change'));
  }

  async function read(lead: Lead): Promise<void> {
    const origin = lead.rank === undefined ? 'given' : 'found';
    try {
      const page = await web.read(lead.hit.url, { signal, origin, intranet: brief.intranet });
      const published = page.published ?? lead.hit.published;
      const title = page.title || lead.hit.title;
      lead.page = { source: { kind: 'page', title, url: page.url, published }, text: page.text };
      readAhead({ title, text: page.text });
      lead.state = origin === 'found' && published && brief.since && published < brief.since ? 'too-old' : 'read';
    } catch (error) {
      lead.state = 'failed';
      const cause = error instanceof FootnoteError ? error.message : 'It could not be read.';
      lead.failure = signal.aborted ? 'It was slow, so I went on without it.' : cause;
    }
    run.emit({ type: 'page', url: lead.hit.url, outcome: lead.state, reason: lead.failure });
  }

  async function find(text: string, pages: number, step: string, language?: string): Promise<Prospect[]> {
    run.emit({ type: 'search', step, query: text });
    const result = await web.search({ text, site: brief.site, since: brief.since, language }, signal, run.emit);
    results.push(result);
    const hits = result.status === 'answered' ? result.hits : [];
    // In a later round, pages that are in hand take no place: it is there to read on.
    const known = (hit: Hit): boolean => leads.has(hit.url);
    const unread = hits.filter((hit) => !known(hit));
    const wanted = step === FIRST_STEP ? hits.slice(0, pages) : [...hits.filter(known), ...unread.slice(0, pages)];
    for (const hit of wanted) follow(hit, hits.indexOf(hit), true);
    return prospectsOf(text, wanted);
  }

  /** Waits until each wanted page is in or has had `allowance` milliseconds, or until `done`. */
  async function waitFor(
    wanted: (lead: Lead) => boolean,
    allowance: number,
    done?: () => boolean | Promise<boolean>,
  ): Promise<void> {
    for (;;) {
      run.signal.throwIfAborted();
      const open = [...leads.values()].filter((lead) => lead.state === 'reading' && wanted(lead));
      const left = Math.ceil(Math.max(...open.map((lead) => lead.startedAt + allowance - performance.now())));
      if (left <= 0 || (await done?.())) return;
      // A page may have come in while `done` was at work.
      if (open.some(({ state }) => state !== 'reading')) continue;
      const timeUp = setTimeout(() => changes.emit('change'), Math.min(left, NEEDED_MS));
      await once(changes, 'change').finally(() => clearTimeout(timeUp));
    }
  }

  return {
    search(query, pages, language, step = FIRST_STEP) {
      const key = queryKey(query);
      if (searches.has(key)) return;
      const search = find(query.trim(), pages, step, language);
      // Its failure surfaces in `settle`, which a stopped run never reaches.
      search.catch(() => {});
      searches.set(key, search);
    },
    open: (url) => follow({ url, title: url, excerpt: '' }, undefined, false),
    reopen: (url) => follow({ url, title: url, excerpt: '' }, 0, false),
    async settle(main, enough) {
      const all = await Promise.all(searches.values());
      const ofMain = await Promise.all(main.map((query) => searches.get(queryKey(query)) ?? []));
      const isRead = (url: string): boolean => leads.get(url)?.state === 'read';
      await waitFor(({ rank }) => rank === undefined, Number.POSITIVE_INFINITY);
      await waitFor(({ hit, listed }) => !listed || all.some((results) => isPromising(hit.url, results)), PATIENCE_MS);
      await waitFor(({ hit }) => ofMain.some((results) => outdoes(hit.url, results, isRead)), NEEDED_MS);
      await waitFor(() => true, PATIENCE_MS, enough);
      await waitFor(({ rank = 0 }) => rank < TOP_RESULTS, NEEDED_MS, enough);
    },
    material() {
      const byAddress = new Map([...leads.values()].flatMap(materialOf).map((item) => [item.source.url, item]));
      return [...byAddress.values()];
    },
    isListed: (url) =>
      [...leads.values()].some(({ listed, hit, page }) => listed && [hit.url, page?.source.url].includes(url)),
    tally: () => ({
      searches: [...results],
      pagesTried: leads.size,
      pagesRead: [...leads.values()].filter(({ state }) => state === 'read').length,
      unread: [...leads.values()].flatMap(({ rank, hit, failure }) =>
        rank === undefined && failure ? [`I could not read ${hit.url}: ${failure}`] : [],
      ),
    }),
    close: () => closing.abort(),
  };
}

/** Queries with the same key are one search. */
export function queryKey(query: string): string {
  return query.trim().toLowerCase();
}

function materialOf({ state, page, hit }: Lead): Material[] {
  if (state === 'too-old') return [];
  // A page that is drawn by scripts has less to say than its excerpt.
  if (page && page.text.length >= hit.excerpt.length) return [page];
  const { url, title, published, excerpt } = hit;
  return excerpt ? [{ source: { kind: 'page', title, url, published, excerptOnly: true }, text: excerpt }] : [];
}
