import { type Clock, SECOND } from '../core/clock.ts';
import type { Model } from '../model/model.ts';
import type { Store } from '../store/store.ts';
import { parseAllowHosts, publicLookup } from './fetch/address-guard.ts';
import { createDownloader } from './fetch/download.ts';
import { createPageReader } from './fetch/read-page.ts';
import { createHttp } from './http.ts';
import { chooseBackends } from './search/choose-backends.ts';
import { createSearch } from './search/search.ts';
import type { WebSettings } from './settings.ts';
import type { Web } from './web.ts';

interface Dependencies {
  store: Store;
  clock: Clock;
  /** Only the `groq` back end needs it. */
  model?: Model;
}

/** Throws a FootnoteError when a setting is missing or malformed. Connects to nothing until it is used. */
export function createWeb(settings: WebSettings, { store, clock, model }: Dependencies): Web {
  const backends = chooseBackends(settings, model);
  const isListed = parseAllowHosts(settings.allowHosts ?? []);
  // Two pools, so that a connection opened without the guard is never reused by a request that needs it.
  const trusted = createHttp({ timeout: 3 * SECOND });
  const guarded = createHttp({ timeout: 5 * SECOND, lookup: publicLookup });
  const download = createDownloader({ trusted, guarded, isListed });
  return {
    search: createSearch(backends, { http: trusted, store, clock }),
    read: createPageReader({ download, isListed, store, clock }),
    close: async () => void (await Promise.all([trusted.close(), guarded.close()])),
  };
}
