import { z } from 'zod';
import { addressesFrom } from '../agent/addresses.ts';
import { defineTool } from '../agent/tool.ts';
import { clip } from '../core/words.ts';
import { createIndex } from '../evidence/search-index.ts';
import type { Page } from '../web/web.ts';
import { readingOptions, readMaterial } from './reading/read-material.ts';

const LINKS_LISTED = 5;

export const webFetch = defineTool({
  name: 'web_fetch',
  description: 'Read a page whose address you were given. find: what to look for.',
  input: z.object({ url: z.string(), ...readingOptions }),
  label: ({ url }) => `Reading ${clip(url.replace(/^https?:\/\/(www\.)?|[/?#].*/gs, ''), 60)}`,
  async run({ url, ...wanted }, context) {
    const { addresses, web, signal, brief, emit, task } = context;
    const known = addresses.admit(url);
    const origin = known.origin === 'given' ? 'given' : 'found';
    const page = await web.read(known.url, { signal, origin, intranet: brief.intranet });
    emit({ type: 'page', url: known.url, outcome: 'read' });

    const source = { kind: 'page', title: page.title, url: page.url, published: page.published } as const;
    const result = await readMaterial({ source, text: page.text }, wanted, context);
    const links = bestLinks(page, wanted.find ?? task);
    const list = links.map((link) => `- ${clip(link.text, 60)}: ${link.url}`).join('\n');
    return {
      ...result,
      text: [result.text, list && `Links:\n${list}`].filter(Boolean).join('\n'),
      addresses: {
        ...result.addresses,
        ...addressesFrom(
          'linked',
          links.map((link) => link.url),
        ),
        [page.url]: known.origin,
      },
    };
  },
});

function bestLinks({ links = [] }: Page, query: string): { text: string; url: string }[] {
  const index = createIndex<{ id: string; text: string; url: string }>((link) => link);
  for (const link of links) index.add({ id: link.url, ...link });
  const matching = index.scoreAll(query).sort((a, b) => b.score - a.score);
  return matching.slice(0, LINKS_LISTED).map(({ item }) => item);
}
