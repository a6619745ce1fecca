import { z } from 'zod';
import { Failure } from './failure.ts';
import type { Found } from './model.ts';
import { SEARCH_ONCE } from './prompts.ts';
import type { Task } from './request-body.ts';
import type { Answer } from './transport.ts';

/** A guess at what the tool adds to a prompt: its instructions, and one list of results. */
export const BROWSING_TOKENS = 2000;

/** US dollars a use, as last published at https://groq.com/pricing. */
const FEES: Record<string, number> = { 'browser.search': 0.005, 'browser.open': 0.001 };

const result = z.object({ url: z.string().catch(''), title: z.string().catch(''), content: z.string().catch('') });
const toolUse = z
  .object({
    name: z.string().nullish(),
    type: z.string().nullish(),
    output: z.string().nullish(),
    search_results: z.object({ results: z.array(result).nullish() }).nullish(),
  })
  .transform(({ name, type, output, search_results }) => ({
    name: name ?? type?.replace('_', '.') ?? '',
    // A search that failed has no list either, but it lacks the heading too.
    results: search_results?.results ?? (output?.includes('# Search Results') ? [] : undefined),
  }));
const toolUses = z.array(toolUse).catch([]);

export function searchTask(query: string): Task {
  return {
    role: 'fast',
    purpose: 'search',
    maxTokens: 400,
    browses: true,
    prompt: () => [
      { role: 'system', content: SEARCH_ONCE },
      { role: 'user', content: query },
    ],
  };
}

/** Only what a search listed. The model's text, and the pages that it chose to open, may have addresses of its own making. */
export function readFound({ executedTools }: Answer): Found[] {
  const searches = toolUses.parse(executedTools).filter(({ name, results }) => name === 'browser.search' && results);
  if (searches.length === 0) throw new Failure('bad-output');
  return searches.flatMap(({ results = [] }) => results).filter(({ url }) => !url.startsWith('https://exa.ai/search?'));
}

export function toolFees({ executedTools }: Answer): number {
  return toolUses.parse(executedTools).reduce((sum, { name }) => sum + (FEES[name] ?? 0), 0);
}
