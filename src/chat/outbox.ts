import { type Clock, DAY, SECOND } from '../core/clock.ts';
import type { Address } from '../core/place.ts';
import type { NamedFile } from '../core/request.ts';
import { withLease } from '../store/leases.ts';
import type { Store } from '../store/store.ts';
import { type Adapter, isUnknown, type Keyed, type Message } from './adapter.ts';
import { splitMessage } from './split.ts';

/** Sends each thing once, however often it is asked to under the same key, and by whichever process. */
export interface Outbox {
  /** Text of any length. The ping goes on its first message, the footer and buttons on its last, whose id is returned. */
  post(to: Address, message: Keyed<Message>): Promise<string>;
  upload(to: Address, file: Keyed<NamedFile>): Promise<string>;
  /** Edits of one message land in the order in which they were made, by whichever process. */
  edit: Adapter['edit'];
  /** Whether a post under this key has been begun. */
  wasTried(key: string): Promise<boolean>;
}

/** Saved before sending. One without an id means that nobody knows whether the platform took it. */
interface Intent {
  since: number;
  id?: string;
}

const ATTEMPTS = 5;
const KEPT = 7 * DAY;

export function createOutbox(adapter: Adapter, store: Store, clock: Clock): Outbox {
  const intents = store.table<Intent>('posts');

  const once: typeof sendOnce = (to, item, send) =>
    withLease(store.leases, `post:${item.key}`, () => sendOnce(to, item, send));

  async function sendOnce(to: Address, item: Keyed<Message | NamedFile>, send: () => Promise<string>): Promise<string> {
    const earlier = await intents.get(item.key);
    if (earlier?.id) return earlier.id;
    const since = earlier?.since ?? clock.now();
    await intents.set(item.key, { since }, KEPT);

    for (let attempt = 1; ; attempt++) {
      try {
        const id = ((earlier || attempt > 1) && (await look(to, item, since, attempt))) || (await send());
        await intents.set(item.key, { since, id }, KEPT);
        return id;
      } catch (error) {
        if (!isUnknown(error) || attempt === ATTEMPTS) throw error;
        await clock.sleep((SECOND / 2) * 2 ** attempt);
      }
    }
  }

  /** Where the thread cannot be read, a second copy is the lesser harm than no answer. */
  function look(
    at: Address,
    item: Keyed<Message | NamedFile>,
    since: number,
    attempt: number,
  ): Promise<string | undefined> {
    return adapter.find(at, item, since).catch((error: unknown) => {
      if (attempt < ATTEMPTS && isUnknown(error)) throw error;
      return undefined;
    });
  }

  return {
    async post(to, { key, text, notify, ...ending }) {
      const parts = splitMessage(text, adapter.limits);
      let id = '';
      for (const [index, part] of parts.entries()) {
        const isLast = index === parts.length - 1;
        const message = { key: `${key}:${index}`, text: part, ...(index === 0 && { notify }), ...(isLast && ending) };
        id = await once(to, message, () => adapter.post(to, message));
      }
      return id;
    },
    upload: (to, file) => once(to, file, () => adapter.upload(to, file)),
    edit: (at, id, message) => withLease(store.leases, `edit:${at.channel}:${id}`, () => adapter.edit(at, id, message)),
    wasTried: async (key) => (await intents.get(`${key}:0`)) !== undefined,
  };
}
