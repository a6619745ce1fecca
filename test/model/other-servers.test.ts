import { afterEach, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { call, greedy, setup, words } from './setup.ts';

afterEach(() => vi.unstubAllEnvs());

it('uses one model for both roles, with a cap, usage, no cost and no waits', async () => {
  const { groq, model, run, answers, waits } = await setup({ local: {} });
  for (const role of ['main', 'fast', 'main']) await model.complete(greedy({ role }), run);
  expect(groq.requests).toMatchObject(Array(3).fill({ model: 'llama3.2', maxTokens: 2000 }));
  expect(groq.requests[0].promptTokens + 2000).toBeLessThan(4096);
  expect(answers()[0].usage).toEqual({ inputTokens: groq.requests[0].promptTokens, outputTokens: 2, costUsd: 0 });
  expect([...waits(), ...groq.refusals]).toEqual([]);
  expect(await model.allowance('main')).toMatchObject({ plan: 'unmetered' });
});

it('sends the server its own key, and nothing that was meant for Groq', async () => {
  vi.stubEnv('GROQ_API_KEY', 'gsk_env');
  vi.stubEnv('GROQ_CUSTOM_HEADERS', 'Authorization: Bearer gsk_header\nX-Secret: gsk_header');
  const { groq, model, connect, run } = await setup({ local: {} }, { apiKey: 'gsk_setting' });
  await model.complete(call(), run);
  await connect({ server: { url: `${groq.url}/v1/`, apiKey: 'own' } }).complete(call(), run);
  expect(JSON.stringify(groq.requests)).not.toContain('gsk_');
  expect(groq.requests.map((request) => request.headers.authorization)).toEqual([undefined, 'Bearer own']);
});

it('shrinks when the context is smaller than it was said to be', async () => {
  const { groq, connect, run } = await setup({ local: {} });
  await connect({ server: { url: `${groq.url}/v1`, contextTokens: 16_000 } }).complete(greedy(), run);
  expect(groq.requests[0].promptTokens).toBeGreaterThan(10_000);
  expect(groq.requests.at(-1).promptTokens).toBeLessThan(4096);
});

it('never shows thinking that arrives as text', async () => {
  const { model, run } = await setup({ local: {}, script: () => `<think>${words(40)}</think>\n\nHello.` });
  const texts = [];
  expect((await model.complete(call({ onText: (text) => texts.push(text) }), run)).text).toBe('Hello.');
  expect(texts.every((text) => 'Hello.'.startsWith(text))).toBe(true);
});

it('asks for JSON in the prompt when the server takes no schema, and remembers that', async () => {
  const script = () => '<think>Is it {1}?</think>Sure:\n```json\n{"count": 2}\n```\nAsk me {anything}.';
  const { groq, model, run } = await setup({ local: { lacks: ['json_schema'] }, script });
  for (const _ of [1, 2]) expect(await model.json(call(), z.object({ count: z.int() }), run)).toEqual({ count: 2 });
  expect(groq.requests.at(-1).prompt).toContain('"count":{"type":"integer"}');
  expect(groq.refusals).toHaveLength(1);
});

it("waits visibly at the server's rate limit", async () => {
  const { groq, model, run, waits, clock } = await setup({ local: {} });
  groq.fail('minute-limit');
  await model.complete(call(), run);
  expect(waits()).toMatchObject([{ until: clock.now() }]);
});

it('names the setting for a missing model, a missing /v1 and a server that is down', async () => {
  const { groq, model, connect, run } = await setup({ local: {} });
  await expect(connect({ model: undefined }).complete(call({ role: 'fast' }), run)).rejects.toThrow('FOOTNOTE_MODEL');
  await expect(connect({ server: { url: groq.url } }).complete(call(), run)).rejects.toThrow('ends in /v1');
  await groq.close();
  await expect(model.complete(call(), run)).rejects.toThrow('running at LLM_BASE_URL');
});
