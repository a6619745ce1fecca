import { FootnoteError } from '../../core/errors.ts';
import type { RunContext } from '../../core/run-context.ts';
import type { Material } from '../../research/brief.ts';
import { blockedError } from '../../research/search-notes.ts';
import type { Hit, Query, ReadOptions, Web } from '../../web/web.ts';

export interface Beat {
  queries: Query[];
  /** Addresses that the owner gave. */
  given: string[];
  /** Sources of earlier posts, which may have changed. */
  known: string[];
  intranet: boolean;
}

const PAGES_PER_QUERY = 5;

/**
 * Searches and reads, with no model. Nobody is waiting, so unlike research it waits for every page: one that came in
 * time only now and then would look like news. Throws when it could not really look.
 */
export async function survey(
  { queries, given, known, intranet }: Beat,
  web: Web,
  run: RunContext,
): Promise<Material[]> {
  const { signal, emit } = run;
  const searches = await Promise.all(
    queries.map((query) => {
      emit({ type: 'search', step: 'survey', query: query.text });
      return web.search(query, signal, emit);
    }),
  );
  const blocked = blockedError({ searches });
  if (blocked) throw blocked;
  // Where Wikipedia stands in for the web, its pages are unseen but not new.
  const answered = searches.filter((result) => result.status === 'answered').filter(({ lastResort }) => !lastResort);
  if (answered.length < searches.length / 2) {
    throw new FootnoteError('Most of my searches got no answer. A search key such as TAVILY_API_KEY would help.');
  }

  async function read({ url, title, excerpt, published }: Hit): Promise<Material[]> {
    const origin: ReadOptions['origin'] = given.includes(url) ? 'given' : 'found';
    const page = await web.read(url, { signal, origin, intranet }).catch(() => undefined);
    emit({ type: 'page', url, outcome: page ? 'read' : 'failed' });
    const source = { kind: 'page', url, title: page?.title || title, published: page?.published ?? published } as const;
    if (page?.text) return [{ source, text: page.text }];
    return excerpt ? [{ source: { ...source, excerptOnly: true }, text: excerpt }] : [];
  }

  const leads = [
    ...[...given, ...known].map((url) => ({ url, title: url, excerpt: '' })),
    ...answered.flatMap(({ hits }) => hits.slice(0, PAGES_PER_QUERY)),
  ];
  const pages = (await Promise.all([...new Map(leads.map((hit) => [hit.url, hit])).values()].map(read))).flat();
  signal.throwIfAborted();
  if (leads.length > 0 && pages.length === 0) throw new FootnoteError('None of the pages could be read.');
  return pages;
}
