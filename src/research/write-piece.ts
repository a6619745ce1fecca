import type { RunContext } from '../core/run-context.ts';
import { addressesIn } from '../core/words.ts';
import type { Message, Model } from '../model/model.ts';
import { type Draft, parseDraft } from '../reports/parse-draft.ts';
import { createChecker } from './check.ts';
import type { Passage } from './passages.ts';
import type { Plan } from './plan.ts';
import type { Hear, Heard } from './steering.ts';
import { write } from './write.ts';

export interface Desk {
  plan: Plan;
  model: Model;
  hear: Hear;
  run: RunContext;
}

export interface Written {
  /** Checked, and still citing passages. */
  draft: Draft;
  passages: Passage[];
  notes: string[];
}

/** One writing call and its check. */
interface Piece {
  /** Ends the keys of its steps. */
  key: string;
  /** It only sums up, so what the asker adds now is left for an answer of its own. */
  isLate?: boolean;
  passages: Passage[];
  prompt(brief: Heard, room: number): Message[];
  onWritten?(): void;
}

export async function writePiece(
  { key, isLate, passages, prompt, onWritten }: Piece,
  { plan, model, hear, run }: Desk,
): Promise<Draft> {
  const brief = await hear(isLate ? undefined : `write${key}`);
  const given = addressesIn(brief.question);
  const rules = { cites: true, mayLink: (url: string): boolean => given.includes(url) };
  const checker = createChecker(passages, model, run, { frugal: (await model.allowance('fast')).plan === 'free' });
  const writing = { maxTokens: plan.numbers.output, prompt: (room: number) => prompt(brief, room), checker, rules };
  const { title, sections } = parseDraft(await run.step(`write${key}`, () => write(writing, model, run)), rules);
  onWritten?.();
  return { title, sections: await run.step(`check${key}`, () => checker.rule(sections)) };
}
