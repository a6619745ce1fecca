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

/** Twenty rulings take 300 tokens, which leaves twice that for reasoning. A free key is charged the whole cap. */
const MOST_OUTPUT = 900;

const plainRuling = z.object({ claim: z.number(), verdict: z.enum(['shown', 'not_shown', 'no_claim']) });
const rulingWithQuote = plainRuling.extend({ quote: z.enum(LETTERS) });

type Ruling = z.infer<typeof plainRuling> & Partial<z.infer<typeof rulingWithQuote>>;

/** Rules on a batch in one call to the fast model. Without an answer, its claims are `unchecked`. */
export function judge(cases: Case[], model: Model, run: RunContext): Promise<Support[]> {
  const digest = createHash('sha256').update(JSON.stringify(cases)).digest('hex').slice(0, 16);
  return run.step(`judge:${digest}`, () => hear(cases, model, run));
}

async function hear(cases: Case[], model: Model, run: RunContext): Promise<Support[]> {
  // A quote's letter is a third of a ruling, so it is asked for only where there is a choice.
  const hasChoice = cases.some(({ exhibits }) => exhibits.length > 1);
  const call = {
    role: 'fast',
    purpose: 'judge',
    eitherModel: true,
    maxTokens: Math.min(400 + 50 * cases.length, MOST_OUTPUT),
    prompt: () => judgePrompt(cases, hasChoice),
  } as const;
  try {
    const schema = z.object({ rulings: z.array(hasChoice ? rulingWithQuote : plainRuling) });
    const { rulings } = await model.json(call, schema, run);
    return cases.map((item, index) =>
      supportFrom(
        item,
        rulings.find(({ claim }) => claim === index + 1),
      ),
    );
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.reason !== 'too-large' || cases.length === 1) return cases.map((item) => supportFrom(item, undefined));
    const half = Math.ceil(cases.length / 2);
    return [...(await hear(cases.slice(0, half), model, run)), ...(await hear(cases.slice(half), model, run))];
  }
}

function supportFrom({ exhibits, asserts }: Case, ruling: Ruling | undefined): Support {
  const exhibit = exhibits[LETTERS.indexOf(ruling?.quote ?? 'A')] ?? exhibits[0];
  if (!ruling) return { verdict: 'unchecked', citations: exhibit?.citations ?? [] };
  if (ruling.verdict === 'no_claim' && !asserts) return { citations: [] };
  if (!exhibit || ruling.verdict !== 'shown') return { verdict: 'unconfirmed', citations: [] };
  return { verdict: exhibit.figures === 'quoted' ? 'confirmed' : 'calculated', citations: exhibit.citations };
}
