import { z } from 'zod';
import { addressesFrom } from '../agent/addresses.ts';
import { defineTool } from '../agent/tool.ts';
import { clip } from '../core/words.ts';
import { preferencesOf } from '../memory/preferences.ts';
import { claimsOf } from '../reports/claims.ts';
import type { Brief } from '../research/brief.ts';
import { DEPTHS } from '../research/depths.ts';
import { factCheck } from '../research/fact-check.ts';
import { checkQuestion } from '../research/options.ts';
import { research as runResearch } from '../research/research.ts';

const CLAIMS_SHOWN = 15;

export const research = defineTool({
  name: 'research',
  description: 'Research a question into an attached report, or verify a statement.',
  input: z.object({ question: z.string(), mode: z.enum(['standard', 'deep', 'verify']).optional() }),
  outbound: ({ question }) => question,
  label: ({ question, mode }) => `${mode === 'verify' ? 'Verifying' : 'Researching'}: ${clip(question, 100)}`,
  async run({ question, mode }, context) {
    const { addresses, ledger, memory } = context;
    // Research opens the addresses in its question, and this question is a model's.
    const safe = question.replace(/https?:\/\/\S+/gi, (url) => (addresses.has(url) ? addresses.admit(url).url : ''));
    const { store, place, asker } = memory.view;
    const wanted = mode ?? (await preferencesOf(store, place, asker.id)).depth;
    const depth = DEPTHS.find((name) => name === wanted) ?? 'standard';
    const brief: Brief = { ...context.brief, question: checkQuestion(safe), depth, conversation: [], material: [] };
    const report = await (mode === 'verify' ? factCheck : runResearch)(brief, context, context);

    const lines = claimsOf(report.sections)
      .slice(0, CLAIMS_SHOWN)
      .map(({ text, citations }) => {
        const quotes = citations.flatMap(({ source: number, quote }) => {
          const source = report.sources[number - 1];
          return source && quote ? [{ source, text: quote }] : [];
        });
        return `- ${text} ${ledger
          .add(quotes)
          .map((number) => `[${number}]`)
          .join('')}`;
      });
    const isWorthSending = report.sources.length > 0;
    return {
      text: [isWorthSending && 'The report will be attached. Sum it up briefly. It begins:', ...lines]
        .filter(Boolean)
        .join('\n'),
      reports: isWorthSending ? [report] : [],
      notes: report.notes,
      addresses: addressesFrom(
        'found',
        report.sources.flatMap(({ url }) => url ?? []),
      ),
    };
  },
});
