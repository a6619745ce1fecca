import { z } from 'zod';
import type { RunContext } from '../core/run-context.ts';
import { type Model, ModelError } from '../model/model.ts';
import type { Support } from '../reports/report.ts';
import type { Exhibit } from './compare.ts';
import { judgePrompt } from './prompts.ts';

/** A claim that code could not settle. */
export interface Case {
  claim: string;
  cited: boolean;
  exhibits: Exhibit[];
}

const rulingSchema = z.object({
  claim: z.number(),
  verdict: z.enum(['shown', 'calculated', 'not_shown', 'no_claim']),
  quote: z.enum(['A', 'B']),
});

type Ruling = z.infer<typeof rulingSchema>;

/** Rules on a batch in one call to the fast model. Without an answer, its claims are `unchecked`. */
export async function judge(cases: Case[], model: Model, run: RunContext): Promise<Support[]> {
  const call = {
    role: 'fast',
    purpose: 'judge',
    maxTokens: 400 + 50 * cases.length,
    prompt: () => judgePrompt(cases),
  } as const;
  try {
    const { rulings } = await model.json(call, z.object({ rulings: z.array(rulingSchema) }), run);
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
    return [...(await judge(cases.slice(0, half), model, run)), ...(await judge(cases.slice(half), model, run))];
  }
}

/** The judge can be careless, so its word confirms no figure that code cannot find in the quote. */
function supportFrom({ cited, exhibits }: Case, ruling: Ruling | undefined): Support {
  const exhibit = (ruling?.quote === 'B' && exhibits[1]) || exhibits[0];
  if (!ruling) return { verdict: 'unchecked', citations: exhibit?.citations ?? [] };
  if (ruling.verdict === 'no_claim' && (!cited || exhibit?.figures !== 'missing')) return { citations: [] };

  const holds = ruling.verdict === 'calculated' || (ruling.verdict === 'shown' && exhibit?.figures !== 'missing');
  if (!exhibit || !holds) return { verdict: 'unconfirmed', citations: [] };
  return { verdict: exhibit.figures === 'quoted' ? 'confirmed' : 'calculated', citations: exhibit.citations };
}
