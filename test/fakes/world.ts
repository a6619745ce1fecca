import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { analyst } from './analyst.ts';
import { startGroq } from './groq.ts';
import { fakeSearxng } from './search/searxng.ts';
import { fakeWeb } from './web.ts';

export const QUESTION = 'how are heat pump sales doing in Europe?';

export function article(title: string, ...paragraphs: string[]) {
  const body = paragraphs.map((text) => (text.startsWith('<') ? text : `<p>${text}</p>`)).join('');
  return `<html><head><title>${title}</title></head><body><article><h1>${title}</h1>${body}</article></body></html>`;
}

/** Made-up pages, with made-up figures. */
const PAGES = {
  '/market': article(
    'European heat pump market report',
    'Heat pump sales in Europe fell 22% in 2024, to 2.2 million units. It was the second fall in a row after a decade of growth.',
    '<table><tr><th>Country</th><th>Heat pumps sold in 2024</th></tr><tr><td>France</td><td>546,000</td></tr><tr><td>Italy</td><td>348,000</td></tr><tr><td>Germany</td><td>193,000</td></tr></table>',
  ),
  '/germany': article(
    'Why German heat pump sales collapsed',
    'Heat pump sales in Germany dropped by 48% in 2024, the steepest fall in Europe. Installers blame cheap gas and a long quarrel over subsidies.',
  ),
  '/outlook': article(
    'The outlook for heat pumps',
    'Makers expect heat pump sales in Europe to grow by 9% in 2026. Orders rose in the spring as electricity taxes were cut in three countries.',
  ),
};

/** Groq, a search service that finds every page of a small web, and an empty home. All is on loopback. */
export async function startWorld(options: Parameters<typeof startGroq>[0] = {}) {
  const groq = await startGroq({ script: analyst(), ...options });
  const web = await fakeWeb({ ...PAGES });
  const search = await fakeSearxng(() =>
    Object.keys(web.pages).map((path) => ({ url: web.url + path, title: path.slice(1) })),
  );
  const home = await mkdtemp(join(tmpdir(), 'footnote-'));
  return {
    groq,
    web,
    search,
    home,
    env: { ...groq.env, ...web.env, ...search.env, FOOTNOTE_HOME: home },
    /** The same, for `createFootnote` and `openServices`. */
    settings: { home, model: groq.settings, web: { ...search.settings, allowHosts: web.allowHosts } },
    async close() {
      await Promise.all([groq.close(), web.close(), search.close()]);
      await rm(home, { recursive: true, force: true });
    },
  };
}
