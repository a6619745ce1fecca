import type { RunContext } from '../core/run-context.ts';
import { clip, count } from '../core/words.ts';
import { terms } from '../evidence/terms.ts';
import type { Model } from '../model/model.ts';
import type { Findings } from '../reports/report.ts';
import type { Web } from '../web/web.ts';
import type { Brief, Material } from './brief.ts';
import { gather } from './gather.ts';
import { createGatherer } from './gatherer.ts';
import { attempt } from './outage.ts';
import { announce, makePlan, type Plan } from './plan.ts';
import { claimsPrompt } from './planning-prompts.ts';
import { quotesBrief } from './quotes.ts';
import { research } from './research.ts';
import { newResearcher, pooled } from './researcher.ts';
import { showRulings } from './rulings.ts';
import { searchNotes } from './search-notes.ts';
import { listen } from './steering.ts';
import { weigh } from './weigh.ts';

/** Tokens of evidence for each claim. Three claims then fit a free key's minute. */
const EVIDENCE = 1200;

/** "Is this true?" for the statement in `question`: a verdict on each of its claims, with the quotes for and against. */
export async function factCheck(
  asked: Brief,
  { model, web }: { model?: Model; web: Web },
  run: RunContext,
): Promise<Findings> {
  const material = [...asked.material, ...(asked.background ?? [])].filter((item) =>
    isIndependent(item, asked.question),
  );
  if (!model) return research({ ...asked, material, background: [], depth: 'quick' }, { web }, run);
  const brief = await listen({ ...asked, material, depth: 'standard' }, run)('plan');
  const show = (id: string, state: 'running' | 'done' | 'failed', label: string): void =>
    run.emit({ type: 'progress', id, state, label });

  show('plan', 'running', 'Finding the claims');
  const planned = await run.step('plan', () => makePlan(brief, (room) => claimsPrompt(brief, room), model, run));
  const plan: Plan = { ...planned, numbers: { ...planned.numbers, evidence: EVIDENCE } };
  announce(plan.parts, run);
  show('plan', 'done', plan.parts[0] ? `Found ${count(plan.parts.length, 'claim')}` : 'Took the statement as a whole');

  const gatherer = createGatherer(web, brief, run);
  const claims = plan.parts.map((part) => newResearcher(part.question, [part]));
  const round = { number: 1, brief, plan, researchers: claims[0] ? claims : [newResearcher(brief.question, [])] };
  const { researchers, searches, unread } = await gather(round, gatherer, run).finally(gatherer.close);

  const language = brief.language ?? plan.language;
  const common = { question: brief.question, title: clip(brief.question, 150), language, date: brief.date };
  const notes = [...unread, ...searchNotes({ searches })];
  show('check', 'running', 'Weighing the evidence');
  const { value: rulings, failure } = await attempt(
    Promise.all(
      researchers.map(async ({ question: claim, passages }, index) => {
        const relevant = passages.filter(({ offTopic }) => !offTopic);
        return { claim, found: await run.step(`weigh:${index}`, () => weigh(claim, relevant, brief.date, model, run)) };
      }),
    ),
  );
  if (failure) {
    show('check', 'failed', 'Could not weigh the evidence');
    const quotes = quotesBrief(common, pooled(researchers), failure.message);
    return { ...quotes, notes: [...quotes.notes, ...notes] };
  }
  show('check', 'done', `Weighed ${count(rulings.length, 'claim')}`);
  if (plan.parts.length === plan.numbers.parts[1]) notes.push(`I check ${plan.parts.length} claims at most.`);

  return { ...common, ...showRulings(rulings, language), kind: 'answer', notes };
}

/** Talk in the thread proves nothing, and neither does a file or a fact that is little more than the statement. */
function isIndependent({ source, text }: Material, statement: string): boolean {
  if (source.kind === 'message') return false;
  const stated = new Set(terms(statement));
  const words = terms(text);
  const echoes = words.filter((word) => stated.has(word)).length >= 0.8 * words.length;
  return !echoes && !(text.includes(statement) && text.length < 3 * statement.length);
}
