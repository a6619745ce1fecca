import { z } from 'zod';
import type { RunContext } from '../core/run-context.ts';
import { clip } from '../core/words.ts';
import type { Model } from '../model/model.ts';
import type { Round } from './gather.ts';
import { attempt } from './outage.ts';
import { announce, partSchema, unasked } from './plan.ts';
import { reflectPrompt, revisePrompt } from './planning-prompts.ts';
import { newResearcher, type Researcher } from './researcher.ts';

const reflectionSchema = z.object({
  notes: z.array(z.object({ fact: z.string(), passage: z.number() })),
  followUps: z.array(partSchema),
});
const revisionSchema = z.object({ drop: z.array(z.number()), add: z.array(partSchema) });

const MOST_NOTES = 5;
const MOST_FOLLOW_UPS = 3;

/** Takes notes on what the round brought, and names what to look for next. Without an answer, the researcher rests. */
export async function reflect(
  researcher: Researcher,
  round: Round,
  model: Model,
  run: RunContext,
): Promise<Researcher> {
  const prompt = (room: number): ReturnType<typeof reflectPrompt> => reflectPrompt(researcher, round, room);
  const key = `reflect:${round.number}:${round.researchers.indexOf(researcher)}`;
  const { notes, followUps } = await run.step(key, async () => {
    const call = { role: 'fast', purpose: 'reflect', maxTokens: 900, prompt } as const;
    return (await attempt(model.json(call, reflectionSchema, run))).value ?? { notes: [], followUps: [] };
  });
  const added = notes.slice(0, MOST_NOTES).flatMap(({ fact, passage: number }) => {
    const passage = researcher.fresh[number - 1];
    return passage ? [{ fact: clip(fact, 240), passage }] : [];
  });
  const asked = round.researchers.flatMap(({ parts }) => parts);
  return {
    ...researcher,
    notes: [...researcher.notes, ...added],
    next: unasked(followUps, asked).slice(0, MOST_FOLLOW_UPS),
  };
}

/** Looks over everyone's notes, to drop sub-questions that turned out idle and add those that turned up. */
export async function revise(round: Round, model: Model, run: RunContext): Promise<Researcher[]> {
  const prompt = (room: number): ReturnType<typeof revisePrompt> => revisePrompt(round, room);
  const { drop, add } = await run.step(`revise:${round.number}`, async () => {
    const call = { role: 'fast', purpose: 'revise', maxTokens: 800, prompt } as const;
    return (await attempt(model.json(call, revisionSchema, run))).value ?? { drop: [], add: [] };
  });
  const kept = round.researchers.filter((_, index) => !drop.includes(index + 1));
  const asked = round.researchers.flatMap(({ parts, next }) => [...parts, ...next]);
  const added = unasked(add, asked)
    .slice(0, round.plan.numbers.parts[1] - kept.length)
    .map((part) => newResearcher(part.question, [part]));
  const revised = [...kept, ...added];
  if (revised.length === 0 || (added.length === 0 && kept.length === round.researchers.length))
    return round.researchers;
  announce(
    revised.flatMap(({ parts, next }) => parts[0] ?? next[0] ?? []),
    run,
  );
  return revised;
}
