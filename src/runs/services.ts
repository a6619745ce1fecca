import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Clock, systemClock } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import { createModel, type ModelSettings } from '../model/create-model.ts';
import type { Model } from '../model/model.ts';
import { openSqliteStore } from '../store/sqlite.ts';
import type { Store } from '../store/store.ts';
import { createWeb } from '../web/create-web.ts';
import type { WebSettings } from '../web/settings.ts';
import type { Web } from '../web/web.ts';

export interface ServiceSettings {
  /** The folder for the database. By default `~/.footnote`. */
  home?: string;
  /** Without a key or a server here, research gives quotes only. */
  model?: ModelSettings;
  web?: WebSettings;
}

/** What every run needs, wherever it was asked for. */
export interface Services {
  home: string;
  clock: Clock;
  store: Store;
  web: Web;
  model?: Model;
  close(): Promise<void>;
}

export function openServices(settings: ServiceSettings, clock: Clock = systemClock): Services {
  const home = resolve(settings.home?.replace(/^~(?=$|[\\/])/, homedir()) ?? join(homedir(), '.footnote'));
  const store = openHome(home);
  const web = createWeb(settings.web ?? {}, { store, clock });
  const model =
    settings.model?.apiKey || settings.model?.server ? createModel(settings.model, { store, clock }) : undefined;
  return { home, clock, store, web, model, close: () => web.close().finally(store.close) };
}

function openHome(home: string): Store {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    return openSqliteStore(join(home, 'footnote.db'));
  } catch (error) {
    if (error instanceof FootnoteError || !(error instanceof Error)) throw error;
    throw new FootnoteError(
      `I can't open the database in ${home} (${error.message}). Set FOOTNOTE_HOME to a folder that I may write to.`,
    );
  }
}
