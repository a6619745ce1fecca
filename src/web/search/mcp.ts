import { z } from 'zod';
import { SECOND } from '../../core/clock.ts';
import { type Ask, endpoint, parseJson, postJson, rateLimited, SearchFailure, textOf } from './backend.ts';

const Message = z.object({
  error: z.object({ message: z.string() }).optional(),
  result: z
    .object({
      content: z.array(z.object({ text: z.string().default('') })).default([]),
      structuredContent: z.unknown().optional(),
      isError: z.boolean().optional(),
      _meta: z.record(z.string(), z.unknown()).optional(),
    })
    .optional(),
});

/** Calls a tool of a hosted MCP server, and returns its result as text. These servers need no `initialize`. */
export async function callTool(ask: Ask, base: string, name: string, input: object): Promise<string> {
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } };
  const body = textOf(
    await ask(endpoint(base, '/mcp'), postJson(call, { accept: 'application/json, text/event-stream' })),
  );
  // The reply is plain JSON or an event stream, in which notifications may come first.
  const event = body.split('\n').findLast((line) => line.startsWith('data:') && line.includes('{'));
  const { result, error } = parseJson(event?.slice('data:'.length) ?? body, Message);

  if (result?._meta?.['ai.exa/rateLimited']) throw rateLimited(SECOND);
  const text = result?.content.map((part) => part.text).join('\n\n') ?? error?.message ?? '';
  if (result && !result.isError) return result.structuredContent ? JSON.stringify(result.structuredContent) : text;
  throw /rate.?limit/i.test(text) ? rateLimited() : new SearchFailure('faulty', 'reported an error');
}
