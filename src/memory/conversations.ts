import { DAY } from '../core/clock.ts';
import { type Address, conversationKey, type Place } from '../core/place.ts';
import type { Source } from '../reports/report.ts';
import type { Store } from '../store/store.ts';
import { channelKey, type Provenance } from './visibility.ts';

/** What an answer took from memory. */
export interface Basis {
  drewOn: Provenance[];
  /** `searchable` is whether its words may go into a search query. A fact that was only just told has no id. */
  facts: { id?: string; text: string; searchable: boolean }[];
}

/** A question to Footnote, and its answer. */
export interface Exchange extends Pick<Basis, 'facts'> {
  /** The id of the message that asked. */
  id: string;
  said: Provenance;
  question: string;
  answer: string;
  /** The pages that the answer rested on. */
  addresses?: string[];
  at: number;
  /** The answer holds words from a page, a file or a tool. */
  isSourced?: boolean;
  /** The whole of a report that the answer sums up, and what it quoted. Only the latest one is kept. */
  report?: { text: string; quotes: { source: Source; text: string }[] };
}

/** What is kept of a thread or a DM. What people say to each other there is read afresh, and never stored. */
export interface Conversation {
  /** Oldest first. */
  exchanges: Exchange[];
  /** The ids of the attachments that are in its workspace. */
  uploaded: string[];
  /** The id of the last `reset`. The messages before it no longer count. */
  resetAt?: string;
}

const CONVERSATION_LIFETIME = 30 * DAY;

const MOST_EXCHANGES = 200;
const THREADS_KEPT = 8;
const EMPTY: Conversation = { exchanges: [], uploaded: [] };

export async function loadConversation(store: Store, at: Address): Promise<Conversation> {
  return (await store.table<Conversation>('conversations').get(conversationKey(at))) ?? EMPTY;
}

export async function changeConversation(
  store: Store,
  at: Address,
  change: (conversation: Conversation) => Partial<Conversation>,
): Promise<void> {
  const apply = (known = EMPTY): Conversation => ({ ...known, ...change(known) });
  await store.table<Conversation>('conversations').update(conversationKey(at), apply, CONVERSATION_LIFETIME);
}

/** Adding one twice, as a replayed run does, keeps it once. */
export async function addExchange(store: Store, exchange: Exchange): Promise<void> {
  const { place } = exchange.said;
  await changeConversation(store, place, ({ exchanges }) => {
    const others = fresh(exchanges, exchange.at).filter(({ id }) => id !== exchange.id);
    const earlier = exchange.report ? others.map((other) => ({ ...other, report: undefined })) : others;
    return { exchanges: [...earlier, exchange].slice(-MOST_EXCHANGES) };
  });
  if (place.audience.kind === 'direct') return;
  const thread = place.thread ?? '';
  const add = (threads: string[] = []): string[] =>
    [...threads.filter((other) => other !== thread), thread].slice(-THREADS_KEPT);
  await store.table<string[]>('recent-threads').update(channelKey(place), add, CONVERSATION_LIFETIME);
}

/** The last exchange of each of the channel's other recent threads, oldest first. They are read where they lie. */
export async function recentExchanges(store: Store, here: Place, now: number): Promise<Exchange[]> {
  const threads = (await store.table<string[]>('recent-threads').get(channelKey(here))) ?? [];
  const others = threads.filter((thread) => thread !== (here.thread ?? ''));
  const conversations = await Promise.all(others.map((thread) => loadConversation(store, { ...here, thread })));
  return conversations.flatMap(({ exchanges }) => fresh(exchanges, now).slice(-1));
}

/** A conversation that goes on never expires as a whole, so its exchanges do. */
function fresh(exchanges: Exchange[], now: number): Exchange[] {
  return exchanges.filter(({ at }) => at > now - CONVERSATION_LIFETIME);
}

export function resetConversation(store: Store, at: Address, resetAt: string): Promise<void> {
  return changeConversation(store, at, () => ({ ...EMPTY, resetAt }));
}
