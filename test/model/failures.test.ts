import { expect, it } from 'vitest';
import { z } from 'zod';
import { call, FAST, greedy, MAIN, setup, words } from './setup.ts';

const story = `Once${words(60)}.`;
const mishaps = ['stall', 'broken-stream', 'unfinished-stream', 'early-stop', 'lost-response'];
const errors = ['over-capacity', 'flex-capacity', 'server-error', 'unprocessable', 'output-parse-failed'];

it.each([...mishaps, ...errors])('gets the whole answer after %s', async (fault) => {
  const { groq, model, run } = await setup({ script: () => story }, fault === 'stall' ? { stallMs: 1000 } : {});
  groq.fail(fault);
  const texts = [];
  expect((await model.complete(call({ onText: (text) => texts.push(text) }), run)).text).toBe(story);
  expect(texts.every((text) => story.startsWith(text))).toBe(true);
  expect(groq.requests.slice(0, 2).map((request) => request.model)).toEqual([MAIN, MAIN]);
});

it.each(['stall', 'lost-response', 'json-validate-failed'])('gets JSON after %s', async (fault) => {
  const { groq, model, run } = await setup({ script: () => '{"a":1}' }, fault === 'stall' ? { stallMs: 1000 } : {});
  groq.fail(fault);
  expect(await model.json(call(), z.object({ a: z.number() }), run)).toEqual({ a: 1 });
});

it.each(['too-large', 'body-too-large'])('builds a smaller prompt after %s', async (fault) => {
  const { groq, model, run } = await setup();
  groq.fail(fault);
  await model.complete(greedy(), run);
  expect(groq.requests[1].promptTokens).toBeLessThan(0.9 * groq.requests[0].promptTokens);
});

it('shrinks enough at once when Groq counts far more tokens than we do', async () => {
  const { groq, model, run } = await setup({ tokenRatio: 1.6 });
  await model.complete(greedy(), run);
  expect(groq.refusals.map((refusal) => refusal.status)).toEqual([413]);
});

it('waits visibly when another program has used up the minute', async () => {
  const { groq, model, run, waits, answers } = await setup();
  groq.spend(MAIN, 'tpm', 7000);
  await model.complete(greedy(), run);
  expect(groq.refusals).toHaveLength(1);
  expect(waits()).toHaveLength(1);
  expect(answers()).toMatchObject([{ model: MAIN }]);
});

it('turns to the other model for the day, does not ask again, and then says when to come back', async () => {
  const { groq, model, run, answers, waits } = await setup();
  groq.spend(MAIN, 'tpd', 200_000);
  await model.complete(call(), run);
  await model.complete(call(), run);
  expect(groq.requests.map((request) => request.model)).toEqual([MAIN, FAST, FAST]);
  expect(answers()[0]).toMatchObject({ model: FAST, insteadOf: MAIN });

  groq.fail('day-limit');
  const message = "Groq's daily allowance is used up. Try again in 5 min, or use a paid key.";
  await expect(model.complete(call(), run)).rejects.toMatchObject({ reason: 'quota', message });
  expect(waits()).toEqual([]);
});

it('turns to the other model in an outage, and gives up when both are out', async () => {
  const { groq, model, run, answers } = await setup();
  groq.fail('over-capacity', { model: FAST, times: Infinity });
  await model.complete(call({ role: 'fast' }), run);
  expect(answers()).toMatchObject([{ model: MAIN, insteadOf: FAST }]);
  groq.fail('over-capacity', { times: Infinity });
  await expect(model.complete(call(), run)).rejects.toMatchObject({ reason: 'outage' });
});

it.each([
  [{ apiKey: 'gsk_wrong' }, 'main', /accept GROQ_API_KEY/],
  [{ apiKey: '“gsk_pasted”' }, 'main', /accept GROQ_API_KEY/],
  [{ model: 'llama-3.3-70b-versatile' }, 'main', /llama-3.3-70b-versatile\. Set FOOTNOTE_MODEL/],
  [{ fastModel: 'mixtral-8x7b-32768' }, 'fast', /Set FOOTNOTE_FAST_MODEL/],
])('names the setting at fault in %o', async (settings, role, cure) => {
  const { groq, model, run } = await setup({}, settings);
  const error = await model.complete(call({ role }), run).catch((error) => error);
  expect(error).toMatchObject({ reason: 'settings', message: expect.stringMatching(cure) });
  expect(error.message).not.toContain('gsk_');
  expect(groq.refusals.length).toBeLessThan(2);
});

it('names a base URL that has a path too many', async () => {
  const { groq, connect, run } = await setup();
  await expect(connect({ baseUrl: `${groq.url}/openai/v1` }).complete(call(), run)).rejects.toThrow('GROQ_BASE_URL');
});

it.each(['spend-limit', 'forbidden'])("stops at %s, without Groq's own words", async (fault) => {
  const { groq, model, run } = await setup();
  groq.fail(fault);
  const error = await model.complete(call(), run).catch((error) => error);
  expect(error).toMatchObject({ reason: 'settings', message: expect.not.stringContaining('org_') });
  expect(groq.requests).toHaveLength(1);
});

it('gives up after one short pause when there is no network, and spends nothing', async () => {
  const { groq, model, run, clock } = await setup();
  await groq.close();
  const before = clock.now();
  await expect(model.complete(greedy(), run)).rejects.toThrow("Groq can't be reached");
  expect(clock.now() - before).toBeLessThanOrEqual(500);
  expect((await model.allowance('main')).tokensLeftToday).toBe(200_000);
});

it('ends a stream when the run is stopped, and does not pass half an answer as whole', async () => {
  const { groq, model, run } = await setup({ script: () => story });
  groq.fail('stall');
  const stop = new AbortController();
  const onText = () => stop.abort(new Error('Stopped'));
  await expect(model.complete(call({ onText }), { ...run, signal: stop.signal })).rejects.toThrow('Stopped');
  expect(groq.requests).toHaveLength(1);
});
