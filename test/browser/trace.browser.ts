import { expect, it } from 'vitest';
import { agentTask } from '../../src/runs/tasks.ts';
import { call, moves } from '../fakes/agent.ts';
import { analyst } from '../fakes/analyst.ts';
import { groqSpeeds } from '../fakes/groq.ts';
import { RUNS, traceOfRun } from '../fakes/traced-runs.ts';
import { article } from '../fakes/world.ts';
import { PHONE, useChromium } from './chromium.ts';

const open = useChromium();
const pageWidth = () => document.documentElement.scrollWidth;

it.each(Object.keys(RUNS))('fits the %s run on a phone, and opens a passage with a tap', async (name) => {
  const { page, stirs } = await open(await traceOfRun(RUNS[name]()), PHONE);
  const passage = page.getByText('second fall in a row');
  expect(await passage.isVisible()).toBe(false);
  await page.locator('summary', { hasText: 'market report' }).tap();
  expect(await passage.isVisible()).toBe(true);
  expect(await page.evaluate(pageWidth)).toBe(PHONE.viewport.width);
  expect(stirs).toEqual([]);
});

it('draws a model call within the step that it was made in, and the next step after it', async () => {
  const { page } = await open(await traceOfRun(RUNS.short(), { speeds: groqSpeeds }), { javaScriptEnabled: false });
  const bar = (hasText) => page.locator('.timeline li', { hasText }).locator('i').boundingBox();
  const [step, write, judge] = await Promise.all(['Wrote the answer', 'Model: write', 'Model: judge'].map(bar));
  expect(write.x).toBeGreaterThanOrEqual(step.x);
  expect(write.x).toBeLessThan(step.x + step.width);
  expect(judge.x).toBeGreaterThan(write.x);
});

it('keeps markup from the asker, the model and a page as text', async () => {
  const markup = `heat pump </title><img src=x><script>console.log(1)</script> ${'W'.repeat(80)}`;
  const escaped = markup.replaceAll('<', '&lt;');
  const agent = moves(call('plan', { steps: [markup] }), call('web_search', { queries: [markup] }), 'Done.');
  const run = { task: agentTask(markup), script: analyst({ agent }) };
  const { page, stirs } = await open(await traceOfRun(run, { pages: { '/market': article(escaped, escaped) } }), PHONE);
  expect(await page.locator('h1').textContent()).toBe(markup);
  expect(await page.locator('summary', { hasText: '<img src=x>' }).count()).toBe(1);
  expect(await page.locator('img, script').count()).toBe(0);
  expect(await page.evaluate(pageWidth)).toBe(PHONE.viewport.width);
  expect(stirs).toEqual([]);
});
