import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { DAY, MINUTE } from '../../src/core/clock.ts';
import { call, FAST, greedy, MAIN, setup, words } from './setup.ts';

const sized = (tokens: number, label = '') =>
  call({ maxTokens: 1000, prompt: () => [{ role: 'user', content: label + words(tokens) }] });

describe('on a free key', () => {
  it('fills most of a minute with one request, tools included, and is not refused', async () => {
    const { groq, model, run } = await setup();
    const tools = [{ name: 'search', description: words(900), input: z.object({ query: z.string() }) }];
    await model.complete(greedy({ tools }), run);
    expect(groq.refusals).toEqual([]);
    expect(groq.requests[0].promptTokens + groq.requests[0].maxTokens).toBeGreaterThan(7600);
  });

  it('allows for the marks around each message of a long conversation', async () => {
    const { groq, model, run } = await setup();
    const prompt = (room) => Array.from({ length: 200 }, () => ({ role: 'user', content: words(room / 200) }));
    await model.complete(greedy({ prompt }), run);
    expect(groq.refusals).toEqual([]);
  });

  it('fits a call that is sized by its capacity', async () => {
    const { groq, model, run } = await setup();
    await model.complete(sized((await model.capacity('main')) - 1000), run);
    expect(groq.refusals).toEqual([]);
  });

  it('refuses a prompt that can never fit, without sending it', async () => {
    const { groq, model, run } = await setup();
    await expect(model.complete(sized(9000), run)).rejects.toMatchObject({ reason: 'too-large' });
    expect(groq.requests).toEqual([]);
  });

  it('waits visibly for a second report, also after a restart, while the other model is free', async () => {
    const { groq, model, connect, run, waits, clock } = await setup();
    await model.complete(greedy(), run);
    await model.complete(greedy({ role: 'fast' }), run);
    expect(waits()).toEqual([]);
    await connect().complete(greedy(), run);
    expect(waits()).toEqual([
      { type: 'wait', reason: "Groq's per-minute limit", until: expect.closeTo(clock.now(), -2) },
    ]);
    expect(groq.refusals).toEqual([]);
  });

  it('serves calls in order, so that small ones do not starve a large one', async () => {
    const { groq, model, run } = await setup();
    await model.complete(greedy(), run);
    await Promise.all([6000, 100, 3000, 100].map((tokens, turn) => model.complete(sized(tokens, `${turn}`), run)));
    expect(groq.requests.slice(1).map((request) => request.prompt[0])).toEqual(['0', '1', '2', '3']);
  });

  it('is never refused, whatever two processes ask side by side', async () => {
    const ask = fc.record({ tokens: fc.integer({ min: 1, max: 6000 }), json: fc.boolean() });
    const property = fc.asyncProperty(
      fc.array(ask, { minLength: 6, maxLength: 8 }),
      fc.boolean(),
      async (asks, refunds) => {
        const { groq, model, connect, run } = await setup({ refunds, script: () => '{}' });
        const clients = [model, connect()];
        await Promise.all(
          asks.map(({ tokens, json }, turn) =>
            json
              ? clients[turn % 2].json(sized(tokens), z.object({}), run)
              : clients[turn % 2].complete(sized(tokens), run),
          ),
        );
        expect(groq.refusals).toEqual([]);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 4 });
  });

  it('keeps to 30 requests a minute', async () => {
    const { groq, model, run, waits } = await setup();
    await Promise.all(Array.from({ length: 35 }, () => model.complete(call({ maxTokens: 20 }), run)));
    expect(groq.refusals).toEqual([]);
    expect(waits()).not.toEqual([]);
  });

  it.each([true, false])('goes by the headers when giving back the unused cap is %s', async (refunds) => {
    const { groq, model, run, waits } = await setup({ refunds });
    for (let turn = 0; turn < 4; turn++) await model.complete(call({ maxTokens: 3000 }), run);
    expect(waits().length === 0).toBe(refunds);
    expect(groq.refusals).toEqual([]);
  });

  it('stops waiting when the run is stopped, and gives up its place', async () => {
    const { groq, model, run, clock } = await setup();
    await model.complete(greedy(), run);
    const stop = new AbortController();
    const stopped = model.complete(greedy(), { signal: stop.signal, emit: () => stop.abort(new Error('Stopped')) });
    await expect(stopped).rejects.toThrow('Stopped');
    const before = clock.now();
    await model.complete(call(), run);
    expect(clock.now() - before).toBeLessThan(MINUTE / 4);
    expect(groq.requests).toHaveLength(2);
  });

  it('counts the day itself: the other model, then a refusal of its own, then a new day', async () => {
    const { groq, model, run, clock, answers } = await setup();
    expect(await model.allowance('main')).toEqual({ plan: 'free', tokensPerMinute: 8000, tokensLeftToday: 200_000 });
    const allDay = async () => {
      for (;;) await model.complete(greedy({ maxTokens: 100 }), run).then(() => clock.advance(MINUTE));
    };
    await expect(allDay()).rejects.toMatchObject({ reason: 'quota', message: expect.stringMatching(/in \d+ min/) });
    expect(groq.refusals).toEqual([]);
    expect(answers().length).toBeGreaterThan(50);
    expect(answers()).toContainEqual(expect.objectContaining({ model: FAST, insteadOf: MAIN }));
    expect((await model.allowance('main')).tokensLeftToday).toBeLessThan(8000);
    clock.advance(DAY);
    expect((await model.allowance('main')).tokensLeftToday).toBe(200_000);
  });

  it('learns separate limits on input and output from one refusal each', async () => {
    const { groq, model, run } = await setup({ limits: { itpm: 5000, otpm: 1000 } }, { model: 'qwen/qwen3.8-27b' });
    await model.complete(greedy(), run);
    await model.complete(greedy(), run);
    expect(groq.refusals.map((refusal) => refusal.message.match(/\((\w+)\)/)[1])).toEqual(['OTPM', 'ITPM']);
  });
});

describe('on a paid key', () => {
  it('learns the plan from the first response, for both models, and keeps it for that key alone', async () => {
    const { model, connect, run } = await setup({ plan: 'paid' });
    expect(await model.capacity('main')).toBeLessThan(8000);
    await model.complete(call({ role: 'fast' }), run);
    expect(await connect().capacity('main')).toBeGreaterThan(100_000);
    expect(await connect().allowance('main')).toMatchObject({ plan: 'paid', tokensLeftToday: Infinity });
    expect(await connect({ apiKey: 'gsk_other' }).allowance('main')).toMatchObject({ plan: 'free' });
  });

  it('does not wait, even when its first calls are made side by side', async () => {
    const { model, run, waits } = await setup({ plan: 'paid' });
    await Promise.all(Array.from({ length: 8 }, () => model.complete(greedy(), run)));
    expect(waits()).toEqual([]);
  });
});
