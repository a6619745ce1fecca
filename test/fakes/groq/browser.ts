/** One use of Groq's `browser_search` tool: a search that lists `results` or fails, or the opening of an address. */
export type Browsing = { results: { url: string; title: string; content?: string }[] } | { open: string } | 'failed';

const numbered = (lines: string[]) => ['', ...lines].map((line, n) => `L${n}: ${line}`).join('\n');

/** An entry of `executed_tools`. */
export function executedTool(use: Browsing, index: number) {
  const search = { index, name: 'browser.search', type: 'browser_search', arguments: '{"query":"…"}' };
  if (use === 'failed') return { ...search, output: 'Error: the search failed', search_results: { results: null } };
  if ('open' in use) {
    const title = `${new URL(use.open).host} - viewing lines [0 - 1] of 1`;
    return {
      ...{ index, name: 'browser.open', type: 'browser_search', arguments: JSON.stringify({ id: use.open }) },
      output: numbered([`URL: ${use.open}`]),
      search_results: { results: [{ url: use.open, title, content: '', score: 0 }] },
    };
  }
  const lines = use.results.map(({ url, title }, n) => `【${n}†${title}†${new URL(url).host}】`);
  const results = use.results.map((result) => ({ content: '', score: 0, ...result }));
  return {
    ...search,
    output: numbered(['URL: https://exa.ai/search?q=…', '# Search Results', ...lines]),
    search_results: { results: results.length > 0 ? results : null },
  };
}
