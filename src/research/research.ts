import type { RunContext } from '../core/run-context.ts';
import { addressesIn, clip, count } from '../core/words.ts';
import { type Model, ModelError } from '../model/model.ts';
import { parseDraft } from '../reports/parse-draft.ts';
import type { Findings } from '../reports/report.ts';
import type { Web } from '../web/web.ts';
import type { Brief } from './brief.ts';
import { createChecker, describeCheck } from './check.ts';
import type { Cited } from './cite.ts';
import { NUMBERS } from './depths.ts';
import { type Evidence, gather, startGathering } from './gather.ts';
import { createGatherer, type Gatherer } from './gatherer.ts';
import { makePlan, type Plan, plainPlan } from './plan.ts';
import { writePrompt } from './prompts.ts';
import { quotesOnly } from './quotes.ts';
import { write } from './write.ts';

const NO_MODEL = 'No model is set up. Set GROQ_API_KEY (free at console.groq.com/keys) for a written report.';

/** Plan, gather, select, write and check. With no model, the middle two still give a brief of quotes. */
export async function research(
  brief: Brief,
  { model, web }: { model?: Model; web: Web },
  run: RunContext,
): Promise<Findings> {
  const gatherer = createGatherer(web, brief, run);
  const { plan, outage, evidence } = await findEvidence(brief, gatherer, model, run).finally(gatherer.close);

  const title = clip(plan.question, 150);
  const common = { question: brief.question, title, language: plan.language, date: brief.date, notes: evidence.notes };
  const quotes = (why: string): Findings => ({
    ...common,
    ...quotesOnly(evidence.passages),
    kind: 'quotes',
    notes: [`Quotes only: these are the passages that best match the question, word for word. ${why}`, ...common.notes],
  });

  // "Summarise this" shares no word with its file, so what the asker brought is never set aside as beside the point.
  const brought = brief.material.length > 0 || addressesIn(brief.question).length > 0;
  if (evidence.passages.length === 0 || !(brought || evidence.answered.includes(true))) {
    return { ...common, ...nothingFound(brief), kind: 'answer' };
  }
  if (!model || outage) return quotes(outage ?? NO_MODEL);
  try {
    const written = await writeAndCheck(brief, plan, evidence, model, run);
    if (written.sources.length === 0 && written.leftOut.length > 0) {
      return { ...quotes('Nothing that the model wrote could be confirmed.'), leftOut: written.leftOut };
    }
    return {
      ...common,
      ...written,
      title: written.title ?? title,
      kind: brief.depth === 'quick' ? 'answer' : 'report',
    };
  } catch (error) {
    if (!isPassing(error)) throw error;
    run.emit({ type: 'progress', id: 'write', state: 'failed', label: 'Could not write the report' });
    return quotes(error.message);
  }
}

interface Planned {
  plan: Plan;
  /** Why no model can be asked again in this run. */
  outage?: string;
}

async function findEvidence(
  brief: Brief,
  gatherer: Gatherer,
  model: Model | undefined,
  run: RunContext,
): Promise<Planned & { evidence: Evidence }> {
  let planned: Planned = { plan: plainPlan(brief) };
  if (model && (brief.depth !== 'quick' || brief.conversation.length > 0)) {
    run.emit({ type: 'progress', id: 'plan', state: 'running', label: 'Planning' });
    planned = await run.step('plan', async (): Promise<Planned> => {
      if (brief.web) startGathering(brief, gatherer);
      try {
        return { plan: await makePlan(brief, model, run) };
      } catch (error) {
        if (!isPassing(error)) throw error;
        return { ...planned, outage: ['quota', 'outage'].includes(error.reason) ? error.message : undefined };
      }
    });
    const { length } = planned.plan.parts;
    const label = length > 0 ? `Planned ${count(length, 'question')}` : 'Went on without a plan';
    run.emit({ type: 'progress', id: 'plan', state: length > 0 ? 'done' : 'failed', label });
  }
  const evidence = await run.step('gather', () => gather(brief, planned.plan, gatherer, run));
  run.emit({ type: 'progress', id: 'gather', state: 'done', label: evidence.summary });
  return { ...planned, evidence };
}

async function writeAndCheck(
  brief: Brief,
  plan: Plan,
  evidence: Evidence,
  model: Model,
  run: RunContext,
): Promise<Cited & { title?: string }> {
  const noun = brief.depth === 'quick' ? 'the answer' : 'the report';
  const given = addressesIn(brief.question);
  const rules = { cites: true, mayLink: (url: string): boolean => given.includes(url) };
  const checker = createChecker(evidence.passages, model, run);
  const prompt = (room: number): ReturnType<typeof writePrompt> => writePrompt(brief, plan, evidence, room);

  run.emit({ type: 'progress', id: 'write', state: 'running', label: `Writing ${noun}` });
  const writing = { maxTokens: NUMBERS[brief.depth].output, prompt, checker, rules };
  const draft = parseDraft(await run.step('write', () => write(writing, model, run)), rules);
  run.emit({ type: 'progress', id: 'write', state: 'done', label: `Wrote ${noun}` });

  run.emit({ type: 'progress', id: 'check', state: 'running', label: 'Checking claims' });
  const checked = await run.step('check', () => checker.finish(draft.sections));
  run.emit({ type: 'progress', id: 'check', state: 'done', label: describeCheck(checked) });
  return { ...checked, title: draft.title };
}

function nothingFound({ site, since, web }: Brief): Cited {
  const limits = [site && `on ${site}`, since && `since ${since}`].filter(Boolean).join(' ');
  const advice = web
    ? `Try other words${limits ? ', or lift that limit' : ''}.`
    : 'Give me other files, or allow the web.';
  const text = `I found nothing${limits && ` ${limits}`} that answers this. ${advice}`;
  const sentences = [{ spans: [{ text }], citations: [] }];
  return { sections: [{ depth: 2, blocks: [{ type: 'paragraph', sentences }] }], sources: [], leftOut: [] };
}

/** A wrong setting has to be mended, so it ends the run. Any other trouble with the model leaves the quotes. */
function isPassing(error: unknown): error is ModelError {
  return error instanceof ModelError && error.reason !== 'settings';
}
