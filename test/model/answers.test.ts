import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { findJson, stringsSoFar, withoutThinking } from '../../src/model/read-output.ts';
import { call, MAIN, setup, words } from './setup.ts';

describe('text', () => {
  it('streams the text so far, with little reasoning and none of it shown', async () => {
    const { groq, model, run } = await setup({ script: () => ({ text: 'Hello there.', reasoning: 'Hmm.' }) });
    const texts = [];
    const reply = await model.complete(call({ onText: (text) => texts.push(text) }), run);
    expect(reply).toEqual({ text: 'Hello there.', toolCalls: [], cutOff: false });
    expect(texts).toEqual(['Hel', 'Hello there.']);
    expect(groq.requests[0].body.reasoning_effort).toBe('low');
  });

  it('keeps an answer that speaks of thinking tags', async () => {
    const text = 'Qwen writes:\n<think>\nHmm.\n</think>\nand then answers.';
    const { model, run } = await setup({ script: () => text });
    expect((await model.complete(call(), run)).text).toBe(text);
  });

  it('says when the text ran into the cap', async () => {
    const { model, run } = await setup({ script: () => words(900) });
    expect((await model.complete(call(), run)).cutOff).toBe(true);
  });

  it('raises the cap when reasoning left no room for an answer', async () => {
    const { groq, model, run } = await setup({ script: () => ({ text: 'Yes.', reasoning: words(700) }) });
    expect((await model.complete(call(), run)).text).toBe('Yes.');
    expect(groq.requests.map((request) => request.maxTokens)).toEqual([500, 1000]);
  });

  it('prices usage, cached tokens at their own rate, by a list that can be overridden', async () => {
    const { groq, model, connect, run, answers } = await setup({
      script: () => ({ text: words(10), cachedTokens: 50 }),
    });
    await model.complete(call(), run);
    await connect({ prices: { [MAIN]: { input: 0, output: 1e6 } } }).complete(call(), run);
    const input = groq.requests[0].promptTokens;
    const costUsd = expect.closeTo(((input - 50) * 0.15 + 50 * 0.075 + 10 * 0.6) / 1e6, 12);
    expect(answers()).toMatchObject([
      { purpose: 'write', model: MAIN, usage: { inputTokens: input, outputTokens: 10, costUsd } },
      { usage: { costUsd: 10 } },
    ]);
  });
});

describe('JSON', () => {
  const plan = z.object({
    queries: z.array(z.string().min(1)).max(2),
    language: z.string().default('en'),
    site: z.url().optional(),
    next: z
      .discriminatedUnion('do', [
        z.object({ do: z.literal('stop') }),
        z.object({ do: z.literal('go'), rounds: z.int() }),
      ])
      .nullable(),
  });

  it("sends a schema that Groq's strict mode takes, and mends nulls and long lists without a second call", async () => {
    const json = { queries: ['a', 'b', 'c'], language: null, site: null, next: null };
    const { groq, model, run } = await setup({ script: () => ({ json }) });
    expect(await model.json(call({ purpose: 'plan' }), plan, run)).toEqual({
      queries: ['a', 'b'],
      language: 'en',
      next: null,
    });
    expect(groq.requests).toMatchObject([
      { schemaName: 'plan', body: { response_format: { json_schema: { strict: true } } } },
    ]);
    expect(JSON.stringify(groq.requests[0].body)).toContain('maxItems: 2');
  });

  it('tells the model what was wrong, and counts both calls', async () => {
    const script = ({ prompt }) => ({ json: { queries: [prompt.includes('queries[0]') ? 'a' : ''], next: null } });
    const { model, run, answers } = await setup({ script });
    expect((await model.json(call(), plan, run)).queries).toEqual(['a']);
    expect(answers()).toHaveLength(2);
  });

  it('gives up on models that never get it right', async () => {
    const { model, run } = await setup({ script: () => 'No.' });
    await expect(model.json(call(), plan, run)).rejects.toMatchObject({ reason: 'bad-output' });
  });

  it('reads only whole strings under their own key from any beginning of a reply', () => {
    const text = fc.oneof(fc.string(), fc.constantFrom('query', '"query":"x"', '\\', '":"'));
    const part = fc.record({ question: text, words: fc.array(text), query: text });
    const property = fc.property(fc.array(part), fc.nat(2), fc.nat(), (parts, indent, cut) => {
      const json = JSON.stringify({ parts }, null, indent);
      const queries = parts.map(({ query }) => query);
      const early = stringsSoFar(json.slice(0, cut % json.length), 'query');
      expect(early).toEqual(queries.slice(0, early.length));
      expect(stringsSoFar(json, 'query')).toEqual(queries);
    });
    fc.assert(property, { seed: 7, numRuns: 1000 });
  });

  it('finds any object behind thinking, prose and a code fence', () => {
    const property = fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.string(), (value, thought) => {
      const json = JSON.stringify(value);
      const text = `<think>${thought}</think>\nHere it is:\n\`\`\`json\n${json}\n\`\`\`\nDone.`;
      expect(JSON.stringify(findJson(withoutThinking(text)))).toBe(json);
    });
    fc.assert(property, { seed: 7 });
  });
});
