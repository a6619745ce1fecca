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

/** Nearly all of the output is reasoning. A free key is charged the whole cap, and a local model has little room. */
const OUTPUT = { call: 400, claim: 50, mostUnlessPaid: 900 };

const numbers = z.array(z.number());
/** Harshest first: a claim in two lists gets the first, and a model does not start by counting up through `shown`. */
const verdictLists = z.object({ not_shown: numbers, no_claim: numbers, shown: numbers });
const rulingsSchema = verdictLists.extend({
  quotes: z.array(z.object({ claim: z.number(), letter: z.enum(LETTERS) })).optional(),
});

type Rulings = Partial<z.infer<typeof rulingsSchema>>;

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
  // The judge is asked only what this batch can raise.
  const asks = {
    remarks: cases.some(({ asserts }) => !asserts),
    choice: cases.some(({ exhibits }) => exhibits.length > 1),
  };
  const schema = rulingsSchema.omit({
    ...(!asks.remarks && { no_claim: true }),
    ...(!asks.choice && { quotes: true }),
  });
  const most = (await model.allowance('fast')).plan === 'paid' ? Number.POSITIVE_INFINITY : OUTPUT.mostUnlessPaid;
  const call = {
    role: 'fast',
    purpose: 'judge',
    eitherModel: true,
    maxTokens: Math.min(OUTPUT.call + OUTPUT.claim * cases.length, most),
    prompt: () => judgePrompt(docket, asks),
  } as const;
  try {
    return supportsFrom(await model.json(call, schema, run));
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.reason !== 'too-large' || cases.length === 1) return supportsFrom({});
    const half = Math.ceil(cases.length / 2);
    return [...(await hear(cases.slice(0, half), model, run)), ...(await hear(cases.slice(half), model, run))];
  }
}

function supportFrom({ exhibits, asserts }: Case, number: number, rulings: Rulings): Support {
  const verdict = verdictLists.keyof().options.find((list) => rulings[list]?.includes(number));
  const letter = rulings.quotes?.find(({ claim }) => claim === number)?.letter ?? 'A';
  const exhibit = exhibits[LETTERS.indexOf(letter)] ?? exhibits[0];
  if (!verdict) return { verdict: 'unchecked', citations: exhibit?.citations ?? [] };
  if (verdict === 'no_claim' && !asserts) return { citations: [] };
  if (!exhibit || verdict !== 'shown') return { verdict: 'unconfirmed', citations: [] };
  return { verdict: exhibit.figures === 'quoted' ? 'confirmed' : 'calculated', citations: exhibit.citations };
}
