import { z } from 'zod';
import type { Exchange } from '../server.ts';
import { expectRoute, type FakeHit, fakeService, type Script } from './service.ts';

function toolInput<T>(exchange: Exchange, name: string, input: z.ZodType<T>) {
  expectRoute(exchange, 'POST /mcp', {
    'content-type': /^application\/json/,
    accept: /application\/json.*text\/event-stream/,
  });
  const Call = z.strictObject({
    jsonrpc: z.literal('2.0'),
    id: z.number(),
    method: z.literal('tools/call'),
    params: z.strictObject({ name: z.literal(name), arguments: z.unknown() }),
  });
  return input.parse(Call.parse(JSON.parse(exchange.body.toString())).params.arguments);
}

function sendEvent({ response }: Exchange, result: object) {
  const data = JSON.stringify({ jsonrpc: '2.0', id: 1, result });
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`event: message\ndata: ${data}\n\n`);
}

const tooMany = ({ json }: Exchange) =>
  json({ jsonrpc: '2.0', id: null, error: { code: -32000, message: 'Rate limit' } }, 429, { 'retry-after': '120' });

const content = (text: string) => [{ type: 'text', text }];

const exaText = ({ url, title = 'N/A', excerpt = '', published }: FakeHit) =>
  `Title: ${title}\nURL: ${url}\nPublished: ${published ? `${published}T00:00:00.000Z` : 'N/A'}\nAuthor: N/A\nHighlights:\n${excerpt}`;

/** Exa's keyless server, which answers with an event. */
export function fakeExaKeyless(script: Script = () => []) {
  const Input = z.strictObject({ query: z.string().min(1), numResults: z.int().optional() });
  return fakeService(script, {
    accept(exchange) {
      const parameters = toolInput(exchange, 'web_search_exa', Input);
      return { query: parameters.query, parameters };
    },
    answer: (exchange, hits) =>
      sendEvent(exchange, { content: content(hits.map(exaText).join('\n\n---\n\n') || 'No search results found.') }),
    blocks: {
      rate: tooMany,
      'rate-as-error': (exchange) =>
        sendEvent(exchange, { isError: true, content: content("You've hit Exa's free MCP rate limit. Pay to go on") }),
      'rate-as-meta': (exchange) => sendEvent(exchange, { _meta: { 'ai.exa/rateLimited': true } }),
    },
  });
}

/** Parallel's server, which answers with plain JSON. */
export function fakeParallel(script: Script = () => []) {
  const Input = z.strictObject({ objective: z.string().min(1), search_queries: z.array(z.string().min(1)).min(1) });
  return fakeService(script, {
    accept(exchange) {
      const parameters = toolInput(exchange, 'web_search', Input);
      return { query: parameters.search_queries.join(' '), parameters };
    },
    answer({ json }, hits) {
      const results = hits.map(({ url, title = null, excerpt, published = null }) => ({
        url,
        title,
        publish_date: published,
        excerpts: excerpt ? [excerpt] : [],
      }));
      const structuredContent = { search_id: 'search_1', results, session_id: 'session_1' };
      json({
        jsonrpc: '2.0',
        id: 1,
        result: { structuredContent, content: content(JSON.stringify(structuredContent)) },
      });
    },
    blocks: { rate: tooMany },
  });
}
