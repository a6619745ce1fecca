/** The search back ends that `FOOTNOTE_SEARCH` can name. */
export const BACKEND_NAMES = [
  'tavily',
  'exa',
  'parallel',
  'brave',
  'searxng',
  'duckduckgo',
  'wikipedia',
  'groq',
] as const;

export type BackendName = (typeof BACKEND_NAMES)[number];

export interface WebSettings {
  /** The back ends to ask, in order. Without any: those that have a key or an address, then the keyless ones. */
  backends?: BackendName[];
  searxngUrl?: string;
  tavilyApiKey?: string;
  braveApiKey?: string;
  exaApiKey?: string;
  /** Private hosts that may be read, each as `host` or `host:port`. */
  allowHosts?: string[];
  /** Base addresses in place of the services' own. */
  urls?: Partial<Record<Exclude<BackendName, 'searxng' | 'groq'>, string>>;
}
