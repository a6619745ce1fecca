import type { Incoming } from '../chat/adapter.ts';
import { DAY } from '../core/clock.ts';
import type { Platform } from '../core/place.ts';
import type { Store, Table } from '../store/store.ts';
import { runIdOf } from './run.ts';

// No platform delivers again what it has been told was received. So a request is kept here while its thread is opened,
// with the reply handle that this needs, until its run is in the queue.

type Inbox = Record<string, Incoming>;

const inboxes = (store: Store): Table<Inbox> => store.table('inbox');

export async function keepInInbox(store: Store, incoming: Incoming): Promise<void> {
  const { request } = incoming;
  await inboxes(store).update(request.place.platform, (inbox) => ({ ...inbox, [runIdOf(request)]: incoming }), DAY);
}

export async function dropFromInbox(store: Store, { request }: Incoming): Promise<void> {
  const id = runIdOf(request);
  if (!(await inboxes(store).get(request.place.platform))?.[id]) return;
  await inboxes(store).update(request.place.platform, ({ [id]: _, ...rest } = {}) => rest, DAY);
}

/** Oldest first. */
export async function leftInInbox(store: Store, platform: Platform): Promise<Incoming[]> {
  return Object.values((await inboxes(store).get(platform)) ?? {});
}
