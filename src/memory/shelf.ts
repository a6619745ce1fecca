import type { SearchIndex } from '../evidence/search-index.ts';
import { withLease } from '../store/leases.ts';
import type { Store } from '../store/store.ts';

/** What a shelf holds now. */
export interface Contents<T> {
  items: Map<string, T>;
  index: SearchIndex<T>;
}

export interface Change<T> {
  /** Takes the place of an item with its id. */
  put?: T;
  remove?: T[];
}

/** Many records under one name, which any process may change and each searches in its own memory. */
export interface Shelf<T> {
  read(): Promise<Contents<T>>;
  /** `decide` sees the latest contents, and nobody else writes until its change is stored. */
  change(decide: (contents: Contents<T>) => Change<T>): Promise<void>;
}

interface Page<T> {
  version: number;
  items: T[];
}

type Copy<T> = Contents<T> & { pages: Page<T>[] };

/** A save writes one page, and a read fetches only the pages that have changed. */
const PAGE_SIZE = 50;
const SHELVES_IN_MEMORY = 300;

/** Returns the way to open the shelves of one kind. */
export function shelves<T extends { id: string }>(
  kind: string,
  createIndex: () => SearchIndex<T>,
): (store: Store, name: string) => Shelf<T> {
  const copiesOf = new WeakMap<Store, Map<string, Copy<T>>>();

  function copyOf(store: Store, name: string): Copy<T> {
    const copies = copiesOf.get(store) ?? new Map<string, Copy<T>>();
    const copy = copies.get(name) ?? { pages: [], items: new Map(), index: createIndex() };
    copies.delete(name);
    copiesOf.set(store, copies.set(name, copy));
    if (copies.size > SHELVES_IN_MEMORY) copies.delete(copies.keys().next().value ?? '');
    return copy;
  }

  return (store, name) => {
    const heads = store.table<number[]>(kind);
    const pages = store.table<Page<T>>(`${kind}-pages`);

    async function read(): Promise<Copy<T> & { versions: number[] }> {
      const copy = copyOf(store, name);
      const versions = (await heads.get(name)) ?? [];
      const stale = versions.flatMap((version, at) => (copy.pages[at]?.version === version ? [] : [at]));
      const fetched = await pages.getMany(stale.map((at) => `${name}:${at}`));
      for (const [position, at] of stale.entries()) take(copy, at, fetched[position] ?? { version: 0, items: [] });
      return { ...copy, versions };
    }

    async function change(decide: (contents: Contents<T>) => Change<T>): Promise<void> {
      const copy = await read();
      const { versions } = copy;
      for (const [at, items] of pagesAfter(copy, decide(copy))) {
        const page = { version: (versions[at] ?? 0) + 1, items };
        versions[at] = page.version;
        // The head goes first, so that after a crash in between no process trusts its copy of the page.
        await heads.set(name, versions);
        await pages.set(`${name}:${at}`, page);
        take(copy, at, page);
      }
    }

    return { read, change: (decide) => withLease(store.leases, `${kind}:${name}`, () => change(decide)) };
  };
}

/** The pages that a change rewrites, the one that gains an item first: a crash then leaves too much, not too little. */
function pagesAfter<T extends { id: string }>(copy: Copy<T>, { put, remove = [] }: Change<T>): Map<number, T[]> {
  const { pages, items } = copy;
  const changed = new Map<number, T[]>();
  if (put && items.has(put.id)) {
    const at = pages.findIndex((page) => page.items.some(({ id }) => id === put.id));
    changed.set(at, pages[at]?.items.map((item) => (item.id === put.id ? put : item)) ?? []);
  } else if (put) {
    const at = (pages.at(-1)?.items.length ?? PAGE_SIZE) < PAGE_SIZE ? pages.length - 1 : pages.length;
    changed.set(at, [...(pages[at]?.items ?? []), put]);
  }
  const gone = new Set(remove.map(({ id }) => id));
  for (const [at, page] of gone.size > 0 ? pages.entries() : []) {
    const kept = (changed.get(at) ?? page.items).filter(({ id }) => !gone.has(id));
    if (page.items.some(({ id }) => gone.has(id))) changed.set(at, kept);
  }
  return changed;
}

function take<T extends { id: string }>({ pages, items, index }: Copy<T>, at: number, page: Page<T>): void {
  const old = pages[at];
  // A slow read may bring a page that a later write has overtaken.
  if (old && old.version >= page.version) return;
  pages[at] = page;
  for (const item of old?.items ?? []) {
    if (items.get(item.id) !== item || page.items.some(({ id }) => id === item.id)) continue;
    items.delete(item.id);
    index.remove(item.id);
  }
  for (const item of page.items.filter((each) => items.get(each.id) !== each)) {
    items.set(item.id, item);
    index.add(item);
  }
}
