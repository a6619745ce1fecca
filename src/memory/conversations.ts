import { DAY } from '../core/clock.ts';
import { type Address, conversationKey } from '../core/place.ts';
import type { Person } from '../core/request.ts';
import type { Store } from '../store/store.ts';

/** A question to Footnote, and its answer. */
export interface Exchange {
  /** The id of the message that asked. */
  id: string;
  author: Person;
  question: string;
  answer: string;
  at: number;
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

export const CONVERSATION_LIFETIME = 30 * DAY;

const MOST_EXCHANGES = 200;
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
export function addExchange(store: Store, at: Address, exchange: Exchange): Promise<void> {
  return changeConversation(store, at, ({ exchanges }) => ({
    exchanges: [...exchanges.filter(({ id }) => id !== exchange.id), exchange].slice(-MOST_EXCHANGES),
  }));
}

export function resetConversation(store: Store, at: Address, resetAt: string): Promise<void> {
  return changeConversation(store, at, () => ({ ...EMPTY, resetAt }));
}
