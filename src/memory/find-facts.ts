import { recall } from '../evidence/recall.ts';
import { createIndex } from '../evidence/search-index.ts';
import { countTokens } from '../model/tokens.ts';
import { type Fact, factShelf, gistOf, SCOPES } from './facts.ts';
import { overlap } from './likeness.ts';
import type { Contents } from './shelf.ts';
import { relatedWords } from './subjects.ts';
import { channelsOf, personKey } from './trail.ts';
import { seemsUsable, usable, type Viewpoint } from './viewpoint.ts';

export interface Budget {
  tokens: number;
  /** What a prompt spends around each fact. */
  overhead?: number;
}

const CANDIDATES = 5;
const NEWEST = 20;

const saidOf = ({ said }: Fact): Fact['said'] => said;

function shelvesHere({ store, place, asker }: Viewpoint): Promise<Contents<Fact>[]> {
  return Promise.all(SCOPES.map((scope) => factShelf(store, scope, place, asker.id).read()));
}

/** The facts that bear on the query and may be used here, best first. */
export async function recallFacts(query: string, budget: Budget, view: Viewpoint): Promise<Fact[]> {
  const { tokens, overhead = 0 } = budget;
  const seems = seemsUsable(view);
  const options = { tokens, allow: ({ said }: Fact) => seems(said), overhead: () => overhead };
  const widened = `${query}\n${relatedWords(query)}`;
  const ranked = (await shelvesHere(view))
    .map(({ items, index }) => (items.size > 0 ? recall(index, widened, options) : []))
    .filter((facts) => facts.length > 0);
  // Scores of different shelves cannot be compared, so they take turns.
  const merged = ranked.flatMap((facts) => facts.map((fact, rank) => ({ fact, rank }))).sort((a, b) => a.rank - b.rank);
  const facts = await usable(
    merged.map(({ fact }) => fact),
    saidOf,
    view,
  );
  return ranked.length > 1 ? within(facts, budget) : facts;
}

/** The latest facts that may be used here, for what matters to a question without sharing a word with it. */
export async function newestFacts(budget: Budget, except: Fact[], view: Viewpoint): Promise<Fact[]> {
  const seems = seemsUsable(view);
  const newest = (await shelvesHere(view))
    .flatMap(({ items }) => [...items.values()].filter(({ said }) => seems(said)).slice(-NEWEST))
    .filter((fact) => !except.some(({ id }) => id === fact.id))
    .sort((a, b) => b.savedAt - a.savedAt);
  return usable(within(newest, budget), saidOf, view);
}

export function tokensOf(facts: Fact[], overhead: number): number {
  return facts.reduce((sum, { text }) => sum + countTokens(text) + overhead, 0);
}

function within(facts: Fact[], { tokens, overhead = 0 }: Budget): Fact[] {
  let left = tokens;
  return facts.filter(({ text }) => {
    const cost = countTokens(text) + overhead;
    if (cost > left) return false;
    left -= cost;
    return true;
  });
}

/** All that the asker has saved, wherever they said it. For their eyes only. */
export async function ownFacts({ store, place, asker }: Viewpoint): Promise<Fact[]> {
  const own = new Map<string, Fact>();
  const seen = new Set<unknown>();
  for (const at of await channelsOf(store, personKey(place, asker.id))) {
    for (const { items } of await shelvesHere({ store, asker, place: { ...place, ...at, team: at.team }, now: 0 })) {
      if (seen.has(items)) continue;
      seen.add(items);
      for (const fact of items.values()) if (fact.said.author.id === asker.id) own.set(fact.id, fact);
    }
  }
  return [...own.values()];
}

/** The facts that may be used here. */
export async function factsHere(view: Viewpoint): Promise<Fact[]> {
  return usable(
    (await shelvesHere(view)).flatMap(({ items }) => [...items.values()]),
    saidOf,
    view,
  );
}

/** What a private reply may show, newest first. */
export async function listFacts(view: Viewpoint): Promise<Fact[]> {
  const all = [...(await factsHere(view)), ...(await ownFacts(view))];
  return [...new Map(all.map((fact) => [fact.id, fact])).values()].reverse().sort((a, b) => b.savedAt - a.savedAt);
}

export function searchFacts(facts: Fact[], words: string): Fact[] {
  const index = createIndex<Fact>(({ text, author }) => ({ text, title: author }));
  for (const fact of facts) index.add(fact);
  return index.search(words).map(({ item }) => item);
}

/** The fact that an id or some words point at, if one alone has at least that `share` of them; and the near misses. */
export function factMeant(facts: Fact[], words: string, share: number): { meant?: Fact; similar: Fact[] } {
  const gist = gistOf(words);
  const exact = facts.filter(({ id, text }) => id === gist || gistOf(text) === gist);
  const similar = (exact.length > 0 ? exact : searchFacts(facts, words)).slice(0, CANDIDATES);
  if (exact.length === 1) return { meant: exact[0], similar };
  const shares = similar.map(({ text }) => overlap(words, text));
  const best = similar.filter((_, at) => shares[at] === Math.max(share, ...shares));
  return { meant: best.length === 1 ? best[0] : undefined, similar };
}
