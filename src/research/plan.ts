import { z } from 'zod';
import type { RunContext } from '../core/run-context.ts';
import { count } from '../core/words.ts';
import type { Message, Model } from '../model/model.ts';
import { stringsSoFar } from '../model/read-output.ts';
import { guessLanguage } from '../reports/languages.ts';
import { minutesFor, type Numbers, numbersFor } from './depths.ts';
import { type Gatherer, queryKey } from './gatherer.ts';
import { attempt, outageOf } from './outage.ts';
import type { Heard } from './steering.ts';

export const partSchema = z.object({ query: z.string(), question: z.string(), answerWords: z.array(z.string()) });

const planSchema = z.object({
  language: z.string(),
  question: z.string(),
  parts: z.array(partSchema.extend({ needsEarlier: z.boolean().optional() })),
});

const LANGUAGE_TAG = /^[a-z]{2,3}(-[a-z\d]{2,8})*$/i;

/** A sub-question, its search query, and words that a passage which answers it would hold. */
export type Part = z.infer<typeof planSchema>['parts'][number];

export interface Plan {
  /** The question's own, which searches go by. */
  language: string;
  /** The asker's, made to stand without the conversation. */
  question: string;
  parts: Part[];
  numbers: Numbers;
  /** Set when a free key's allowance sets the pace of a long run. */
  minutes?: number;
  /** Why no model can be asked again in this run. */
  outage?: string;
}

/** The plan that needs no model: the question itself. */
export function plainPlan(brief: Heard): Plan {
  return { language: guessLanguage(brief.question), question: brief.question, parts: [], numbers: numbersFor(brief) };
}

/** Whether the question may lean on something outside itself. */
export function hasContext({ conversation, background = [], said }: Heard): boolean {
  return conversation.length + said.length > 0 || background.some(({ searchable }) => searchable);
}

/** The model's plan, or the plain one when it cannot be had. `search` gets each query as soon as it is written. */
export async function makePlan(
  brief: Heard,
  prompt: (room: number) => Message[],
  model: Model,
  run: RunContext,
  search?: Gatherer['search'],
): Promise<Plan> {
  const maxTokens = brief.depth === 'deep' ? 1300 : 900;
  const languageOf = (tag = ''): string => (LANGUAGE_TAG.test(tag) ? tag : guessLanguage(brief.question));
  function searchEarly(text: string): void {
    const { parts, pagesPerQuery } = numbersFor(brief);
    const [language] = stringsSoFar(text, 'language');
    const queries = stringsSoFar(text, 'query').filter((query) => query.trim());
    for (const query of queries.slice(0, parts[1])) search?.(query, pagesPerQuery, languageOf(language));
  }
  // How far a deep run may go depends on the key's allowance, which the reply has yet to reveal.
  const onText = search && brief.depth !== 'deep' ? searchEarly : undefined;
  const { value, failure } = await attempt(
    model.json({ role: 'fast', purpose: 'plan', maxTokens, prompt, onText }, planSchema, run),
  );
  if (failure) return { ...plainPlan(brief), outage: outageOf(failure) };

  // Asked only now, because the first response is what reveals a paid key.
  const allowance = await model.allowance('main');
  const numbers = numbersFor(brief, allowance.plan);
  const parts = unasked(value.parts, []).slice(0, numbers.parts[1]);
  const isPaced = brief.depth === 'deep' && allowance.plan === 'free' && parts.length > 0;
  return {
    language: languageOf(value.language),
    // With nothing to resolve, the asker's own words are safer than a model's retelling.
    question: (hasContext(brief) && value.question.trim()) || brief.question,
    parts,
    numbers,
    minutes: isPaced ? minutesFor(numbers, parts.length, allowance) : undefined,
  };
}

/** Such as `Planned 4 questions`. */
export function describePlan({ parts, numbers, minutes }: Plan): string {
  if (parts.length === 0) return 'Went on without a plan';
  const pace = minutes && ` in ${count(numbers.rounds, 'round')}: about ${minutes} min on a free Groq key`;
  return `Planned ${count(parts.length, 'question')}${pace || ''}`;
}

export function announce(parts: Part[], run: RunContext): void {
  run.emit({ type: 'plan', parts: parts.map(({ question, query }) => ({ question, query })) });
}

/** The parts whose queries are new, each once. */
export function unasked(parts: Part[], asked: Part[]): Part[] {
  const seen = new Set(['', ...asked.map(({ query }) => queryKey(query))]);
  return parts.filter(({ query }) => !seen.has(queryKey(query)) && seen.add(queryKey(query)));
}
