import { onTestFinished } from 'vitest';
import type { RunEvent } from '../../src/core/run-context.ts';
import { createModel, type ModelSettings } from '../../src/model/create-model.ts';
import type { Call } from '../../src/model/model.ts';
import { openSqliteStore } from '../../src/store/sqlite.ts';
import { fakeClock } from '../fakes/clock.ts';
import { startGroq } from '../fakes/groq.ts';

export const MAIN = 'openai/gpt-oss-120b';
export const FAST = 'openai/gpt-oss-20b';

export async function setup(options: Parameters<typeof startGroq>[0] = {}, settings: ModelSettings = {}) {
  const clock = fakeClock();
  const groq = await startGroq({ clock, script: () => 'Hello.', ...options });
  const store = openSqliteStore(':memory:');
  onTestFinished(async () => {
    await groq.close();
    await store.close();
  });

  const events: RunEvent[] = [];
  const run = { signal: new AbortController().signal, emit: (event: RunEvent) => void events.push(event) };
  /** Another client on the same store, as a second process or a restart would have. */
  const connect = (more: ModelSettings = {}) =>
    createModel({ ...groq.settings, ...settings, ...more }, { store, clock });
  const waits = () => events.filter((event) => event.type === 'wait');
  const answers = () => events.filter((event) => event.type === 'model');
  return { groq, clock, run, model: connect(), connect, waits, answers };
}

export const call = (more: Partial<Call> = {}): Call => ({
  role: 'main',
  purpose: 'write',
  maxTokens: 500,
  prompt: () => [{ role: 'user', content: 'Say hello.' }],
  ...more,
});

/** A text of exactly `tokens` tokens. */
export const words = (tokens: number) => ' word'.repeat(tokens);

/** A call that takes all the room it is offered. */
export const greedy = (more: Partial<Call> = {}) =>
  call({ maxTokens: 2000, prompt: (room) => [{ role: 'user', content: words(room) }], ...more });
