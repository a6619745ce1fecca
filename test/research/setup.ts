import { onTestFinished } from 'vitest';
import type { RunContext, RunEvent } from '../../src/core/run-context.ts';
import { noUsage } from '../../src/core/usage.ts';
import { createModel } from '../../src/model/create-model.ts';
import { toJson } from '../../src/reports/json.ts';
import type { Brief } from '../../src/research/brief.ts';
import { research } from '../../src/research/research.ts';
import { openSqliteStore } from '../../src/store/sqlite.ts';
import { createWeb } from '../../src/web/create-web.ts';
import { analyst } from '../fakes/analyst.ts';
import { fakeClock } from '../fakes/clock.ts';
import type { Script, startGroq } from '../fakes/groq.ts';
import { QUESTION, startWorld } from '../fakes/world.ts';

export const brief = (more: Partial<Brief> = {}): Brief => ({
  question: QUESTION,
  depth: 'standard',
  web: true,
  date: '2026-06-01',
  intranet: true,
  conversation: [],
  material: [],
  ...more,
});

export const file = (title: string, text: string) => ({ source: { kind: 'file' as const, title }, text });

export const part = (question: string, query = question, more = {}) => ({ question, query, answerWords: [], ...more });

export const plans =
  (...parts: object[]) =>
  () => ({ json: { language: 'en', question: '', parts } });

/** A run that saves its steps as JSON. Give it another's `saved` to replay that one. */
export function newRun(saved = new Map<string, string>(), signal = new AbortController().signal) {
  const events: RunEvent[] = [];
  const context: RunContext = {
    signal,
    emit: (event) => void events.push(event),
    async step(key, work) {
      signal.throwIfAborted();
      if (!saved.has(key)) saved.set(key, JSON.stringify(await work()));
      return JSON.parse(saved.get(key) ?? '');
    },
  };
  const lines = () => [...new Map(events.flatMap((e) => (e.type === 'progress' ? [[e.id, e.label]] : []))).values()];
  return { ...context, events, saved, lines };
}

/** The small world, with a model that plays `parts` and a clock on which waits take no time. */
export async function setup(parts: Record<string, Script> = {}, options: Parameters<typeof startGroq>[0] = {}) {
  const clock = fakeClock();
  const world = await startWorld({ clock, script: analyst(parts), ...options });
  const store = openSqliteStore(':memory:');
  const web = createWeb(world.settings.web, { store, clock });
  const services = { web, model: createModel(world.settings.model, { store, clock }) };
  onTestFinished(async () => {
    await web.close();
    await world.close();
    await store.close();
  });

  async function ask(more: Partial<Brief> = {}, { run = newRun(), engine = research, model = true } = {}) {
    const findings = await engine(brief(more), model ? services : { web }, run);
    return { ...toJson({ ...findings, usage: noUsage }), findings, run };
  }
  const calls = (purpose: string) => world.groq.requests.filter(({ schemaName = 'write' }) => schemaName === purpose);
  /** Replaces the web. Each search then finds the pages that `find` names, or else all of them. */
  function publish(pages: typeof world.web.pages, find = (_query: string) => Object.keys(pages)) {
    for (const path of Object.keys(world.web.pages)) delete world.web.pages[path];
    Object.assign(world.web.pages, pages);
    world.search.script = (query) => find(query).map((path) => ({ url: world.web.url + path, title: path }));
  }
  return { ...world, clock, services, ask, calls, publish };
}
