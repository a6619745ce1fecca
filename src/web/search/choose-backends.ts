import { FootnoteError } from '../../core/errors.ts';
import type { Model } from '../../model/model.ts';
import type { BackendName, WebSettings } from '../settings.ts';
import type { Backend } from './backend.ts';
import { brave } from './brave.ts';
import { duckduckgo } from './duckduckgo.ts';
import { exaKeyless, exaWithKey } from './exa.ts';
import { groq } from './groq.ts';
import { parallel } from './parallel.ts';
import { searxng } from './searxng.ts';
import { tavily } from './tavily.ts';
import { wikipedia } from './wikipedia.ts';

const KEYLESS: BackendName[] = ['tavily', 'exa', 'parallel', 'duckduckgo', 'wikipedia'];

/** The back ends to ask, in order. */
export function chooseBackends(settings: WebSettings, model?: Model): Backend[] {
  const { searxngUrl, tavilyApiKey, braveApiKey, exaApiKey, urls = {} } = settings;
  const build: Record<BackendName, () => Backend> = {
    searxng: () => searxng(required(searxngUrl, 'searxng', 'SEARXNG_URL')),
    tavily: () => tavily(tavilyApiKey, urls.tavily),
    brave: () => brave(required(braveApiKey, 'brave', 'BRAVE_API_KEY'), urls.brave),
    exa: () => (exaApiKey ? exaWithKey(exaApiKey, urls.exa) : exaKeyless(urls.exa)),
    parallel: () => parallel(urls.parallel),
    duckduckgo: () => duckduckgo(urls.duckduckgo),
    wikipedia: () => wikipedia(urls.wikipedia),
    groq: () => groq(model),
  };
  const accounts = { searxng: searxngUrl, tavily: tavilyApiKey, brave: braveApiKey, exa: exaApiKey };
  const configured = (['searxng', 'tavily', 'brave', 'exa'] as const).filter((name) => accounts[name]);
  const names = settings.backends?.length ? settings.backends : [...configured, ...KEYLESS];
  return [...new Set(names)].map((name) => build[name]());
}

function required(value: string | undefined, backend: BackendName, setting: string): string {
  if (value) return value;
  throw new FootnoteError(
    `FOOTNOTE_SEARCH names ${backend}, but ${setting} is not set. Set it, or take ${backend} out.`,
  );
}
