import { SECOND, systemClock } from '../../src/core/clock.ts';
import { createHttp } from '../../src/web/http.ts';
import { chooseBackends } from '../../src/web/search/choose-backends.ts';
import { createLink } from '../../src/web/search/link.ts';
import type { BackendName, WebSettings } from '../../src/web/settings.ts';
import { type Finding, fault, gravest, listOf, note, off, ok } from './check.ts';

/** The back ends that take an account, with its variable and its setting. */
export const ACCOUNTS = [
  { backend: 'searxng', variable: 'SEARXNG_URL', setting: 'searxngUrl' },
  { backend: 'tavily', variable: 'TAVILY_API_KEY', setting: 'tavilyApiKey' },
  { backend: 'brave', variable: 'BRAVE_API_KEY', setting: 'braveApiKey' },
  { backend: 'exa', variable: 'EXA_API_KEY', setting: 'exaApiKey' },
] as const;

/** Searches once with each back end. One without an account may fail, so long as another can search the web. */
export async function checkSearch(settings: WebSettings = {}, signal: AbortSignal): Promise<Finding> {
  const named = settings.backends?.filter((name) => name !== 'groq');
  if (settings.backends?.length && !named?.length) return off("Groq's own search is not tried, as it costs tokens.");
  const backends = chooseBackends({ ...settings, backends: named });
  const http = createHttp({ timeout: 3 * SECOND });
  const outcomes = await Promise.all(
    backends.map(async (backend) => {
      const link = createLink(backend, http, systemClock);
      const outcome = await link.search({ text: 'history of the footnote' }, { signal, emit: () => {} });
      return { ...backend, failure: Array.isArray(outcome) ? undefined : outcome };
    }),
  ).finally(http.close);

  const working = outcomes.filter(({ failure }) => !failure);
  const answers = `${listOf(working.map(({ name }) => name))} answered.`;
  const isCovered = working.some(({ onlySite }) => !onlySite);
  const accountOf = (name: BackendName): string | undefined =>
    ACCOUNTS.find(({ backend, setting }) => backend === name && settings[setting])?.variable;
  const findings = outcomes.flatMap(({ name, failure }) => {
    if (!failure) return [ok(answers)];
    const cause = `${name}: ${failure.message}.`;
    const account = accountOf(name);
    if (!account) return [(isCovered ? note : fault)(cause)];
    return [fault(failure.kind === 'settings' ? cause : `${cause} Check the network and ${account}.`)];
  });
  const { state, text } = gravest(findings);
  if (state === 'note') return note(`${answers} ${text}`);
  const lacksCure = state === 'fault' && !backends.some(({ name }) => accountOf(name));
  return { state, text: lacksCure ? `${text} Check the network, or add a search key with footnote setup.` : text };
}
