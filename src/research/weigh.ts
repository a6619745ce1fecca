import { z } from 'zod';
import type { RunContext } from '../core/run-context.ts';
import { checkClaim } from '../evidence/claims/check-claim.ts';
import type { Model } from '../model/model.ts';
import { couldShow, exhibit } from './exhibit.ts';
import { weighPrompt } from './judging-prompts.ts';
import type { Passage } from './passages.ts';

/** Words from a passage that bear on a claim. */
export interface Testimony {
  passage: Passage;
  quote: string;
  stance: 'for' | 'against';
}

const weighingSchema = z.object({
  evidence: z.array(z.object({ passage: z.number(), quote: z.string(), stance: z.enum(['for', 'against']) })),
});

const MOST_QUOTES = 4;

/** Has the model point out evidence for and against a claim, and holds what it says to the passages' own words. */
export async function weigh(
  claim: string,
  passages: Passage[],
  today: string,
  model: Model,
  run: RunContext,
): Promise<Testimony[]> {
  if (passages.length === 0) return [];
  const prompt = (room: number): ReturnType<typeof weighPrompt> => weighPrompt(claim, passages, today, room);
  const { evidence } = await model.json(
    { role: 'main', purpose: 'weigh', maxTokens: 700, prompt },
    weighingSchema,
    run,
  );

  const testimonies = evidence.flatMap(({ passage: number, quote: copied, stance }): Testimony[] => {
    const passage = passages[number - 1];
    // The model's copy only points the way. What is shown comes from the passage.
    const quote = passage && checkClaim(copied, [passage.text]).quote;
    if (!passage || !quote) return [];
    const { verdict } = checkClaim(claim, [quote]);
    if (stance === 'against') return verdict === 'supported' ? [] : [{ passage, quote, stance }];
    if (verdict === 'unsupported') return [];
    return couldShow(claim, exhibit(claim, quote, [{ ...passage, number }]), passages)
      ? [{ passage, quote, stance }]
      : [];
  });
  return [...new Map(testimonies.map((testimony) => [testimony.quote, testimony])).values()].slice(0, MOST_QUOTES);
}
