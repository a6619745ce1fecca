import { FootnoteError } from '../core/errors.ts';
import { addressesIn } from '../core/words.ts';

/** Where an address came from: a person, a search, or a link in something that was read. */
export type Origin = 'given' | 'found' | 'linked';

export type Addresses = Record<string, Origin>;

/**
 * The only addresses that the agent opens or links to. An address that a model composed could carry the conversation
 * to whoever talked the model into it.
 */
export interface AddressBook {
  add(addresses: Addresses): void;
  has(url: string): boolean;
  /** The address as it was first seen. Throws when it may not be opened. */
  admit(url: string): { url: string; origin: Origin };
}

/** A page could spell out a secret by which of its links get opened, so only a few are. */
const MOST_LINKS = 5;

const BARE_ADDRESS = /(?<![\w@./:-])(?:[a-z\d-]+\.)+[a-z]{2,}(?:\/\S*)?/gi;

export function createAddressBook(): AddressBook {
  const known = new Map<string, { url: string; origin: Origin }>();
  const followed = new Set<string>();
  return {
    add(addresses) {
      for (const [url, origin] of Object.entries(addresses)) {
        const earlier = known.get(keyOf(url));
        if (!earlier || earlier.origin === 'linked') known.set(keyOf(url), { url, origin });
      }
    },
    has: (url) => known.has(keyOf(url)),
    admit(url) {
      const entry = known.get(keyOf(url)) ?? known.get(keyOf(url.replace(/#.*/s, '')));
      if (!entry) {
        throw new FootnoteError(
          'I only open an address exactly as a person, a search or a page gave it. Use web_search to find the page.',
        );
      }
      if (entry.origin === 'linked' && !followed.has(entry.url)) {
        if (followed.size >= MOST_LINKS) throw new FootnoteError(`I follow at most ${MOST_LINKS} links from pages.`);
        followed.add(entry.url);
      }
      return entry;
    },
  };
}

export function addressesFrom(origin: Origin, urls: string[]): Addresses {
  return Object.fromEntries(urls.map((url) => [url, origin]));
}

/** People leave out the `https://`. */
export function addressesTyped(text: string): Addresses {
  return addressesFrom('given', addressesIn(text.replace(BARE_ADDRESS, 'https://$&')));
}

/** The scheme, `www.` and a last slash make no difference. */
function keyOf(address: string): string {
  const url = URL.parse(address.includes('://') ? address.trim() : `https://${address.trim()}`);
  if (!url || !/^https?:$/.test(url.protocol)) return address;
  const { username, password, host, pathname, search, hash } = url;
  return `${username}:${password}@${host.replace(/^www\./, '')}${pathname.replace(/\/$/, '')}${search}${hash}`;
}
