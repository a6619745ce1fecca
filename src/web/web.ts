import type { RunContext } from '../core/run-context.ts';
import type { Document } from '../documents/document.ts';

export interface Query {
  text: string;
  /** Only this host and its subdomains. */
  site?: string;
  /** Nothing published before this day, as `YYYY-MM-DD`. */
  since?: string;
  /** A BCP 47 tag, for back ends that search one language at a time. */
  language?: string;
}

export interface Hit {
  url: string;
  title: string;
  excerpt: string;
  /** `YYYY-MM-DD`. */
  published?: string;
}

export type SearchResult =
  /** `hits` is empty when back ends answered and found nothing. `lastResort` means that only Wikipedia was left. */
  | {
      status: 'answered';
      hits: Hit[];
      backend: string;
      lastResort: boolean;
      /** Faults in the settings, such as a wrong key, that another back end made up for. Each is safe to show. */
      warnings?: string[];
    }
  /** No back end answered. `offline` means that none could even be connected to. Reasons are safe to show. */
  | { status: 'blocked'; offline: boolean; failures: { backend: string; reason: string }[] };

export interface Page extends Document {
  /** The address after redirects. */
  url: string;
}

export interface ReadOptions {
  signal: AbortSignal;
  /** robots.txt binds us for pages that we `found`, not for an address that a person has `given`. */
  origin: 'found' | 'given';
  /** Whether this place may reach the private hosts of `FOOTNOTE_ALLOW_HOSTS`. It is checked before the cache. */
  intranet: boolean;
}

export interface Web {
  /** `emit` hears of the tokens that the `groq` back end spends, and of its waits. */
  search(query: Query, signal: AbortSignal, emit?: RunContext['emit']): Promise<SearchResult>;
  /** Throws a FootnoteError that says in a few words why the page could not be read. */
  read(url: string, options: ReadOptions): Promise<Page>;
  close(): Promise<void>;
}
