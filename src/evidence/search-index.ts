import { analyse } from './analyse.ts';
import { type Entry, findMatches, holders, scoreEntries } from './bm25.ts';
import { parseQuery } from './query.ts';

export interface Hit<Item> {
  item: Item;
  /** Comparable only within one search. */
  score: number;
}

/** Items that `allow` refuses are as good as absent: they move no score. */
export interface SearchIndex<Item> {
  /** An item with a known id replaces the old one, in its place. */
  add(item: Item): void;
  remove(id: string): void;
  /** The items that match, best first. */
  search(query: string, allow?: (item: Item) => boolean): Hit<Item>[];
  /** Every item in the order of adding, with a score of 0 when it does not match. */
  scoreAll(query: string, allow?: (item: Item) => boolean): Hit<Item>[];
}

/** An index in memory. Words in an item's title count for more than words in its text. */
export function createIndex<Item extends { id: string }>(
  describe: (item: Item) => { text: string; title?: string },
): SearchIndex<Item> {
  const entries = new Map<string, Entry & { item: Item }>();

  const scoreAll: SearchIndex<Item>['scoreAll'] = (text, allow = () => true) => {
    const allowed = [...entries.values()].filter(({ item }) => allow(item));
    const query = parseQuery(text);
    const matches = findMatches(allowed, query);
    const scores = scoreEntries(matches.values(), allowed.length);
    const holds = holders(query, matches, allowed.length);
    return allowed.map(({ item }, at) => ({ item, score: holds[at] ? (scores[at] as number) : 0 }));
  };

  return {
    add(item) {
      const { text, title = '' } = describe(item);
      entries.set(item.id, { item, body: analyse(text), label: analyse(title) });
    },
    remove(id) {
      entries.delete(id);
    },
    search: (query, allow) =>
      scoreAll(query, allow)
        .filter(({ score }) => score > 0)
        .sort((a, b) => b.score - a.score),
    scoreAll,
  };
}
