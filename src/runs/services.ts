import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Tool, WrapToolCall } from '../agent/tool.ts';
import { type Clock, systemClock } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import { createModel, type ModelSettings } from '../model/create-model.ts';
import type { Model } from '../model/model.ts';
import { modelFrom, type Provider } from '../model/provider.ts';
import { openSqliteStore } from '../store/sqlite.ts';
import type { Store } from '../store/store.ts';
import { createWeb } from '../web/create-web.ts';
import type { WebSettings } from '../web/settings.ts';
import type { Web } from '../web/web.ts';
import type { Caps } from './budget.ts';
import { type Home, openHome } from './home.ts';

export interface AgentSettings {
  /** Beside the built-in ones and those in the home folder, or in place of one with the same name. */
  tools?: Tool[];
  /** Standing instructions, after those of `boot.md`. */
  system?: string;
  /** Whether `boot.md` is read. It is by default. */
  boot?: boolean;
  /** Replies of the model in one turn. By default 25. */
  maxSteps?: number;
  wrapToolCall?: WrapToolCall;
}

export interface ServiceSettings extends AgentSettings {
  /** The folder for the database, `boot.md`, `knowledge/`, `skills/` and `tools/`. By default `~/.footnote`. */
  home?: string;
  /** Without a key or a server here, or a provider, answers are quotes only. */
  model?: ModelSettings;
  provider?: Provider;
  web?: WebSettings;
  /** Keeps the store in Redis, in place of the home folder's database. */
  redisUrl?: string;
  /** In chat: the ids of the workspaces and servers to serve, in place of the home teams. */
  teams?: string[];
  /** In chat: token caps, in place of the defaults. */
  caps?: Partial<Caps>;
}

/** What every run needs, wherever it was asked for. */
export interface Services extends Pick<ServiceSettings, 'teams' | 'caps'> {
  home: Home;
  agent: AgentSettings;
  clock: Clock;
  store: Store;
  web: Web;
  model?: Model;
  close(): Promise<void>;
}

export async function openServices(settings: ServiceSettings, clock: Clock = systemClock): Promise<Services> {
  const folder = homeFolder(settings);
  const store = settings.redisUrl
    ? await (await import('../store/redis.ts')).openRedisStore(settings.redisUrl)
    : openDatabaseIn(folder);
  try {
    const model = chooseModel(settings, store, clock);
    const web = createWeb(settings.web ?? {}, { store, clock, model });
    const close = (): Promise<void> => web.close().finally(store.close);
    const { teams, caps } = settings;
    return { home: openHome(folder), agent: settings, teams, caps, clock, store, web, model, close };
  } catch (error) {
    await store.close();
    throw error;
  }
}

export function homeFolder({ home = '~/.footnote' }: ServiceSettings): string {
  return resolve(home.replace(/^~(?=$|[\\/])/, homedir()));
}

export function databaseIn(folder: string): string {
  return join(folder, 'footnote.db');
}

function chooseModel({ provider, model }: ServiceSettings, store: Store, clock: Clock): Model | undefined {
  if (provider) return modelFrom(provider);
  return model?.apiKey || model?.server ? createModel(model, { store, clock }) : undefined;
}

function openDatabaseIn(folder: string): Store {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openSqliteStore(databaseIn(folder));
  } catch (error) {
    if (error instanceof FootnoteError || !(error instanceof Error)) throw error;
    throw new FootnoteError(
      `I can't open the database in ${folder} (${error.message}). Set FOOTNOTE_HOME to a folder that I may write to.`,
    );
  }
}
