import { expect, it } from 'vitest';
import { z } from 'zod';
import { call, setup } from './setup.ts';

const tools = [
  { name: 'search', description: 'Search the web.', input: z.object({ query: z.string(), page: z.int().optional() }) },
];
const search = (query) => ({ name: 'search', arguments: `{"query":"${query}"}` });
const afterCalls = (toolCalls) => () => [
  { role: 'user', content: 'Find it.' },
  { role: 'assistant', content: '', toolCalls },
  ...toolCalls.map(({ id }) => ({ role: 'tool', toolCallId: id, content: 'Found 3 pages.' })),
];

it('makes several calls at once, from compact schemas, and carries their results back', async () => {
  const script = ({ prompt }) => (prompt.includes('Found') ? 'Done.' : { toolCalls: [search('a'), search('b')] });
  const { groq, model, run } = await setup({ script });
  const { toolCalls } = await model.complete(call({ tools }), run);
  expect(toolCalls).toMatchObject([search('a'), search('b')]);
  expect((await model.complete(call({ tools, prompt: afterCalls(toolCalls) }), run)).text).toBe('Done.');
  expect(groq.requests[0].body.tools[0].function.parameters).toEqual({
    type: 'object',
    properties: { query: { type: 'string' }, page: { type: 'integer' } },
    required: ['query'],
  });
});

it.each([
  ['a name with markup', { ...search('a'), name: 'search<|channel|>commentary' }, search('a')],
  ['an invented tool', { name: 'browse', arguments: '{}' }],
  ['a missing argument', { name: 'search', arguments: '{"q":"a"}' }],
  ['broken JSON', { name: 'search', arguments: '{"query":"a' }],
])('passes on %s, which Groq refuses, as an ordinary call', async (_, written, expected = written) => {
  const { groq, model, run } = await setup({ script: () => ({ toolCalls: [written] }) });
  const { toolCalls } = await model.complete(call({ tools }), run);
  expect(toolCalls).toEqual([{ id: expect.stringMatching(/./), ...expected }]);
  expect(groq.requests).toHaveLength(1);

  groq.script = () => 'Sorry.';
  expect((await model.complete(call({ tools, prompt: afterCalls(toolCalls) }), run)).text).toBe('Sorry.');
});

it('asks again when a model that has no tools calls one', async () => {
  const script = ({ prompt }) => (prompt.includes('no tools') ? 'Hello.' : { toolCalls: [search('a')] });
  const { model, run } = await setup({ script });
  expect(await model.complete(call(), run)).toMatchObject({ text: 'Hello.', toolCalls: [] });
});

it('gives tools to a model whose server has no support for them, unseen by the caller', async () => {
  const written =
    '```json\n{"tool_calls":[{"name":"search","arguments":{"query":"a"}},{"name":"search","arguments":{"query":"b"}}]}\n```';
  const script = ({ prompt }) => (prompt.includes('Result of search:\nFound') ? 'Use `{}`.' : written);
  const { groq, model, run } = await setup({ local: { lacks: ['tools'] }, script });
  const texts = [];
  const onText = (text) => texts.push(text);

  const { text, toolCalls } = await model.complete(call({ tools, onText }), run);
  expect({ text, texts, toolCalls }).toMatchObject({ text: '', texts: [], toolCalls: [search('a'), search('b')] });
  await model.complete(call({ tools, onText, prompt: afterCalls(toolCalls) }), run);
  expect(texts.at(-1)).toBe('Use `{}`.');
  expect(groq.requests.at(-1).prompt).toContain('Search the web.');
  expect(groq.requests.at(-1).messages.map((message) => message.role)).toEqual(['system', 'user', 'assistant', 'user']);
  expect(groq.refusals).toHaveLength(1);
});
