import type { RunContext } from '../core/run-context.ts';
import { addressesIn, clip } from '../core/words.ts';
import type { Model } from '../model/model.ts';
import { countTokens } from '../model/tokens.ts';
import type { Findings } from '../reports/report.ts';
import type { Web } from '../web/web.ts';
import type { Brief } from './brief.ts';
import type { Cited } from './cite.ts';
import { startGathering } from './gather.ts';
import { createGatherer, type Gatherer } from './gatherer.ts';
import { type Evidence, investigate } from './investigate.ts';
import { attempt, NO_MODEL } from './outage.ts';
import { type Passage, selectPassages } from './passages.ts';
import { phrasesIn } from './phrases.ts';
import { announce, describePlan, hasContext, makePlan, type Plan, plainPlan } from './plan.ts';
import { planPrompt } from './planning-prompts.ts';
import { quotesBrief } from './quotes.ts';
import { pooled, type Researcher } from './researcher.ts';
import { type Hear, type Heard, listen } from './steering.ts';

/** Loading holds up the process, so it waits until the requests should be on their way. */
const SEARCHES_SENT_MS = 200;

/** Plan, gather, select, reflect, write and check. With no model, gathering and selecting still give a brief of quotes. */
export async function research(
  asked: Brief,
  { model, web }: { model?: Model; web: Web },
  run: RunContext,
): Promise<Findings> {
  // To read what the asker adds is to take it in, which takes a model.
  const hear = listen(model ? asked : { ...asked, steering: undefined }, run);
  const brief = await hear('plan');
  const gatherer = createGatherer(web, brief, run);
  const { plan, researchers, notes } = await findEvidence(brief, gatherer, hear, model, run).finally(gatherer.close);

  const language = brief.language ?? plan.language;
  const common = { question: brief.question, title: clip(plan.question, 150), language, date: brief.date };
  function quotes(why: string): Findings {
    const found = quotesBrief(common, [...pooled(researchers), ...relevantFacts(brief, plan)], why);
    return { ...found, ...common, notes: [...found.notes, ...notes] };
  }

  if (!hasAnything(brief, researchers, model) && relevantFacts(brief, plan).length === 0) {
    return { ...common, ...nothingFound(language), kind: 'answer', notes: [...limitsOf(brief), ...notes] };
  }
  if (!model || plan.outage) return quotes(plan.outage ?? NO_MODEL);
  const { compose } = await import('./compose.ts');
  const { value: written, failure } = await attempt(compose(brief, researchers, { plan, model, hear, run }));
  if (failure) {
    run.emit({ type: 'progress', id: 'write', state: 'failed', label: 'Could not write the report' });
    return quotes(failure.message);
  }
  if (written.sources.length === 0 && written.leftOut.length > 0) {
    return { ...quotes('Nothing that the model wrote could be confirmed.'), leftOut: written.leftOut };
  }
  return {
    ...common,
    ...written,
    title: written.title ?? common.title,
    kind: brief.depth === 'quick' || written.sources.length === 0 ? 'answer' : 'report',
    notes: [...notes, ...written.notes, ...hearsayIn(written)],
  };
}

async function findEvidence(
  brief: Heard,
  gatherer: Gatherer,
  hear: Hear,
  model: Model | undefined,
  run: RunContext,
): Promise<Evidence & { plan: Plan }> {
  let plan = plainPlan(brief);
  if (model && (brief.depth !== 'quick' || hasContext(brief))) {
    run.emit({ type: 'progress', id: 'plan', state: 'running', label: 'Planning' });
    plan = await run.step('plan', () => {
      startGathering(brief, gatherer);
      return makePlan(brief, (room) => planPrompt(brief, room), model, run, brief.web ? gatherer.search : undefined);
    });
    announce(plan.parts, run);
    run.emit({ type: 'progress', id: 'plan', state: plan.parts[0] ? 'done' : 'failed', label: describePlan(plan) });
  }
  const warming = setTimeout(warmUp, SEARCHES_SENT_MS);
  const means = { gatherer, hear, model: plan.outage ? undefined : model };
  return { plan, ...(await investigate(brief, plan, means, run).finally(() => clearTimeout(warming))) };
}

/** Loads what choosing and writing will need, in the time that the searches take. A failure shows when it is needed. */
function warmUp(): void {
  countTokens('');
  import('./compose.ts').catch(() => {});
}

function hasAnything({ material, question }: Heard, researchers: Researcher[], model: Model | undefined): boolean {
  const passages = pooled(researchers);
  // "Summarise this" shares no word with its file, so what the asker brought is never set aside as beside the point.
  if (material.length > 0 || addressesIn(question).length > 0) return passages.length > 0;
  // A weak match may be the answer in other words, which only a model can tell.
  return model
    ? passages.some(({ offTopic }) => !offTopic)
    : researchers.some(({ answered }) => answered.includes(true));
}

/** The remembered facts that answer the question by themselves. */
function relevantFacts({ background = [] }: Heard, { question, numbers }: Plan): Passage[] {
  const { passages, answered } = selectPassages(background, [question], numbers.evidence);
  return answered[0] ? passages.filter(({ offTopic }) => !offTopic) : [];
}

function hearsayIn({ sources }: Cited): string[] {
  const marks = sources.flatMap(({ kind }, index) => (kind === 'message' ? `[${index + 1}]` : [])).join('');
  return marks
    ? [`What cites ${marks} rests on a message in this thread. That shows it was said, not that it is true.`]
    : [];
}

function nothingFound(language: string): Cited {
  const sentences = [{ spans: [{ text: phrasesIn(language).nothingFound }], citations: [] }];
  return { sections: [{ depth: 2, blocks: [{ type: 'paragraph', sentences }] }], sources: [], leftOut: [] };
}

function limitsOf({ site, since, web }: Heard): string[] {
  if (!web) return ['I read only what I was given. Give me other files, or allow the web.'];
  const limits = [site && `on ${site}`, since && `since ${since}`].filter(Boolean).join(' ');
  return limits ? [`I searched only ${limits}. Lift that limit to search wider.`] : [];
}
