import { z } from 'zod';
import type { RunContext } from '../core/run-context.ts';
import type { Model } from '../model/model.ts';
import { guessLanguage } from '../reports/languages.ts';
import type { Brief } from './brief.ts';
import { NUMBERS } from './depths.ts';
import { planPrompt } from './prompts.ts';

const partSchema = z.object({ question: z.string(), query: z.string(), answerWords: z.array(z.string()) });
const planSchema = z.object({ language: z.string(), question: z.string(), parts: z.array(partSchema) });

/** A sub-question, its search query, and words that a passage which answers it would hold. */
export type Part = z.infer<typeof partSchema>;

/** `question` is the asker's, made to stand without the conversation. */
export type Plan = z.infer<typeof planSchema>;

/** The plan that needs no model: the question itself. */
export function plainPlan({ question }: Brief): Plan {
  return { language: guessLanguage(question), question, parts: [] };
}

export async function makePlan(brief: Brief, model: Model, run: RunContext): Promise<Plan> {
  const prompt = (room: number): ReturnType<typeof planPrompt> => planPrompt(brief, room);
  const plan = await model.json({ role: 'fast', purpose: 'plan', maxTokens: 900, prompt }, planSchema, run);
  const parts = new Map(plan.parts.map((part) => [part.query.trim().toLowerCase(), part]));
  parts.delete('');
  return {
    language: /^[a-z]{2,3}(-[a-z\d]{2,8})*$/i.test(plan.language) ? plan.language : guessLanguage(brief.question),
    // With nothing to resolve, the asker's own words are safer than a model's retelling.
    question: (brief.conversation.length > 0 && plan.question.trim()) || brief.question,
    parts: [...parts.values()].slice(0, NUMBERS[brief.depth].parts[1]),
  };
}

/** What passages are ranked against: the question first, then each part. */
export function rankingQueries({ question, parts }: Plan): string[] {
  return [question, ...parts.map(({ query, answerWords }) => [query, ...answerWords].join(' '))];
}
