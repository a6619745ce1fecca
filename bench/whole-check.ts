import { loadSettings } from '../cli/settings.ts';
import { systemClock } from '../src/core/clock.ts';
import type { RunContext } from '../src/core/run-context.ts';
import { addUsage, noUsage } from '../src/core/usage.ts';
import { createModel } from '../src/model/create-model.ts';
import type { Model } from '../src/model/model.ts';
import type { Verdict } from '../src/reports/report.ts';
import { BATCH } from '../src/research/check.ts';
import { compare } from '../src/research/compare.ts';
import { judge } from '../src/research/judge.ts';
import { openSqliteStore } from '../src/store/sqlite.ts';
import { readText } from './baseline.ts';

interface Row {
  claim: string;
  references: string[];
  attribution_label: 'attributable' | 'not attributable';
}

/** Every fourth row, which fits a free key's day. */
const STRIDE = 4;

/** Scores code and judge together on AttributionBench. The judge has to be a real model, so this needs a key. */
export async function run(): Promise<void> {
  const settings = loadSettings().model;
  if (!settings?.apiKey && !settings?.server) {
    console.log('The whole check on AttributionBench: skipped. Set GROQ_API_KEY or LLM_BASE_URL to run it.');
    return;
  }
  const store = openSqliteStore(':memory:');
  await score(createModel(settings, { store, clock: systemClock })).finally(store.close);
}

async function score(model: Model): Promise<void> {
  const lines = readText('attributionbench/dev_all_subset_balanced.jsonl').trim().split('\n');
  const rows: Row[] = lines.filter((_, index) => index % STRIDE === 0).map((line) => JSON.parse(line));
  let usage = noUsage;
  const context: RunContext = {
    signal: new AbortController().signal,
    emit(event) {
      if (event.type === 'model') usage = addUsage(usage, event.usage);
    },
    step: (_, work) => work(),
  };

  const verdicts = new Map<Row, Verdict | undefined>();
  const cases = rows.flatMap((row) => {
    const passages = row.references.map((text) => ({ source: { kind: 'page' as const, title: 'Reference' }, text }));
    const found = compare({ text: row.claim, citations: passages.map((_, at) => ({ source: at + 1 })) }, passages);
    if (found.verdict === 'doubtful') return { row, claim: row.claim, exhibits: found.exhibits, asserts: true };
    verdicts.set(row, found.verdict === 'supported' ? 'confirmed' : 'unconfirmed');
    return [];
  });
  for (let from = 0; from < cases.length; from += BATCH) {
    const batch = cases.slice(from, from + BATCH);
    const supports = await judge(batch, model, context);
    for (const [at, { row }] of batch.entries()) verdicts.set(row, supports[at].verdict);
  }

  const tally = (label: Row['attribution_label']): Record<string, number> => {
    const given = rows.filter((row) => row.attribution_label === label).map((row) => verdicts.get(row) ?? 'no claim');
    const names = ['confirmed', 'calculated', 'unconfirmed', 'unchecked', 'no claim'];
    return Object.fromEntries(names.map((name) => [name, given.filter((verdict) => verdict === name).length]));
  };
  const [good, bad] = [tally('attributable'), tally('not attributable')];
  const [kept, passed] = [good, bad].map(({ confirmed, calculated }) => confirmed + calculated);
  const [lost, caught] = [good, bad].map((counts) => counts.unconfirmed + counts.unchecked + counts['no claim']);
  const f1 = (right: number): number => (2 * right) / (2 * right + passed + lost);
  console.log(`The whole check on ${rows.length} rows of AttributionBench, ${cases.length} of them judged`);
  console.table({ attributable: good, 'not attributable': bad });
  console.log(
    `Macro-F1 ${(50 * (f1(kept) + f1(caught))).toFixed(1)}, for ${usage.inputTokens + usage.outputTokens} tokens`,
  );
}
