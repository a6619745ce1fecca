import { DAY } from '../core/clock.ts';
import type { Address } from '../core/place.ts';
import { createIndex } from '../evidence/search-index.ts';
import { terms } from '../evidence/terms.ts';
import type { Store } from '../store/store.ts';
import type { Basis } from './conversations.ts';
import { type Shelf, shelves } from './shelf.ts';
import { seemsUsable, usable, type Viewpoint } from './viewpoint.ts';
import type { Provenance } from './visibility.ts';

/** What is kept of a report once its run has expired. The report itself is in its thread. */
export interface PastReport extends Pick<Basis, 'facts'> {
  /** Starts with its run's id. */
  id: string;
  question: string;
  title: string;
  summary: string;
  /** The pages that it cited. */
  addresses: string[];
  /** The options of a report that answered its question alone, with no files or conversation. */
  recipe?: string;
  at: number;
  said: Provenance;
}

const KEPT_FOR = 365 * DAY;
const MOST_REPORTS = 5000;
const SHORTLIST = 5;
/** How people ask for a report, whatever it was about. */
const ASKING = new Set(
  terms('find found learn say said report research earlier before previous last past ago day week month year again'),
);

const open = shelves<PastReport>('reports', () =>
  createIndex(({ question, title, summary }) => ({ title: `${title}\n${question}`, text: summary })),
);

/** One for each team, and one for a DM that has none. */
export function reportShelf(store: Store, { platform, team, channel }: Address): Shelf<PastReport> {
  return open(store, `${platform}:${team ?? `dm:${channel}`}`);
}

export function addReport(store: Store, report: PastReport): Promise<void> {
  return reportShelf(store, report.said.place).change(({ items }) => ({
    put: report,
    remove: [...items.values()].filter(
      ({ at }, rank) => at < report.at - KEPT_FOR || rank <= items.size - MOST_REPORTS,
    ),
  }));
}

/** The reports that may be used here and hold at least that `share` of the query's subject, best and newest first. */
export async function findReports(query: string, share: number, view: Viewpoint): Promise<PastReport[]> {
  const { index } = await reportShelf(view.store, view.place).read();
  const seems = seemsUsable(view);
  const subject = [...new Set(terms(query))].filter((term) => !ASKING.has(term));
  const isAbout = ({ question, title, summary }: PastReport): boolean => {
    const held = new Set(terms(`${question} ${title} ${summary}`));
    return subject.length > 0 && subject.filter((term) => held.has(term)).length >= subject.length * share;
  };
  const hits = index
    .search(query, ({ said, at }) => at > view.now - KEPT_FOR && seems(said))
    .sort((a, b) => b.score - a.score || b.item.at - a.item.at)
    .slice(0, SHORTLIST * 4)
    .map(({ item }) => item);
  return usable(hits.filter(isAbout).slice(0, SHORTLIST), ({ said }) => said, view);
}
