import { z } from 'zod';
import { addressesFrom } from '../agent/addresses.ts';
import { defineTool } from '../agent/tool.ts';
import { clip } from '../core/words.ts';
import { narrow } from '../evidence/narrow.ts';
import { createGatherer } from '../research/gatherer.ts';
import { type Selection, selectPassages } from '../research/passages.ts';
import { blockedError, searchNotes } from '../research/search-notes.ts';

const PAGES_PER_QUERY = 3;
const RESULTS_LISTED = 6;

export const webSearch = defineTool({
  name: 'web_search',
  description: 'Search the web and get the best passages. Send all queries at once.',
  input: z.object({ queries: z.array(z.string().trim().min(1)).min(1).max(4) }),
  outbound: ({ queries }) => queries.join('\n'),
  label: () => 'Searching the web',
  async run({ queries }, context) {
    const gatherer = createGatherer(context.web, context.brief, context);
    for (const query of queries) gatherer.search(query, PAGES_PER_QUERY);
    const select = async (): Promise<Selection> =>
      selectPassages(await narrow(gatherer.material(), queries), queries, context.room);
    const hasEnough = async (): Promise<boolean> => (await select()).answered.every(Boolean);
    await gatherer.settle(queries.slice(0, 1), hasEnough).finally(gatherer.close);

    const tally = gatherer.tally();
    const blocked = blockedError(tally);
    if (blocked) return { failed: true, text: blocked.message, notes: [blocked.message] };

    const { passages, answered } = await select();
    const hits = tally.searches.flatMap((result) => (result.status === 'answered' ? result.hits : []));
    const all = [...passages.map(({ source }) => source), ...hits];
    const listed = [...new Map(all.map(({ url, title }) => [url, `- ${clip(title, 60)}: ${url}`])).values()];
    const found = answered.includes(true);
    return {
      passages: found ? passages : [],
      text: [
        found ? '' : 'Nothing relevant was found. Try other words, or say so.',
        listed.length > 0 ? `Results, for web_fetch:\n${listed.slice(0, RESULTS_LISTED).join('\n')}` : '',
      ]
        .join('\n')
        .trim(),
      addresses: addressesFrom(
        'found',
        all.flatMap(({ url }) => url ?? []),
      ),
      notes: searchNotes(tally),
    };
  },
});
