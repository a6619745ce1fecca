import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { RunContext } from '../core/run-context.ts';
import { type Model, ModelError } from '../model/model.ts';
import type { Support } from '../reports/report.ts';
import type { Exhibit } from './exhibit.ts';
import { judgePrompt, LETTERS } from './judging-prompts.ts';

/** A claim that code could not settle. */
export interface Case {
  claim: string;
  exhibits: Exhibit[];
  /** It cites a passage or states an amount, so it cannot pass as a mere remark. */
  asserts: boolean;
}

/** Nearly all of it is for reasoning. A free key is charged the whole cap. */
const MOST_OUTPUT = 900;

const numbers = z.array(z.number());
/** Doubts come first, so that a model does not start by counting up through `shown`. */
const plainRulings = z.object({ not_shown: numbers, no_claim: numbers, shown: numbers });
const rulingsWithQuotes = plainRulings.extend({
  quotes: z.array(z.object({ claim: z.number(), letter: z.enum(LETTERS) })).optional(),
});

type Rulings = z.infer<typeof rulingsWithQuotes>;

const NO_RULINGS: Rulings = { not_shown: [], no_claim: [], shown: [] };

/** Rules on a batch in one call to the fast model. Without an answer, its claims are `unchecked`. */
export function judge(cases: Case[], model: Model, run: RunContext): Promise<Support[]> {
  const digest = createHash('sha256').update(JSON.stringify(cases)).digest('hex').slice(0, 16);
  return run.step(`judge:${digest}`, () => hear(cases, model, run));
}

async function hear(cases: Case[], model: Model, run: RunContext): Promise<Support[]> {
  // Claims on one source stand together, under one copy of its title.
  const docket = cases.toSorted((a, b) => (a.exhibits[0]?.origin ?? '').localeCompare(b.exhibits[0]?.origin ?? ''));
  const supportsFrom = (rulings: Rulings): Support[] =>
    cases.map((item) => supportFrom(item, docket.indexOf(item) + 1, rulings));
  const hasChoice = cases.some(({ exhibits }) => exhibits.length > 1);
  const call = {
    role: 'fast',
    purpose: 'judge',
    eitherModel: true,
    maxTokens: Math.min(400 + 50 * cases.length, MOST_OUTPUT),
    prompt: () => judgePrompt(docket, hasChoice),
  } as const;
  try {
    return supportsFrom(await model.json(call, hasChoice ? rulingsWithQuotes : plainRulings, run));
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.reason !== 'too-large' || cases.length === 1) return supportsFrom(NO_RULINGS);
    const half = Math.ceil(cases.length / 2);
    return [...(await hear(cases.slice(0, half), model, run)), ...(await hear(cases.slice(half), model, run))];
  }
}

/** A claim that stands in two lists gets the harsher verdict. */
function supportFrom({ exhibits, asserts }: Case, number: number, rulings: Rulings): Support {
  const verdict = plainRulings.keyof().options.find((list) => rulings[list].includes(number));
  const letter = rulings.quotes?.find(({ claim }) => claim === number)?.letter ?? 'A';
  const exhibit = exhibits[LETTERS.indexOf(letter)] ?? exhibits[0];
  if (!verdict) return { verdict: 'unchecked', citations: exhibit?.citations ?? [] };
  if (verdict === 'no_claim' && !asserts) return { citations: [] };
  if (!exhibit || verdict !== 'shown') return { verdict: 'unconfirmed', citations: [] };
  return { verdict: exhibit.figures === 'quoted' ? 'confirmed' : 'calculated', citations: exhibit.citations };
}
