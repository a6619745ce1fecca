import type { Block } from './blocks.ts';
import { chance, contextSignals } from './context.ts';
import { ownSignals, type Signals } from './signals.ts';
import type { Page } from './totals.ts';
import { CONTEXT_WEIGHTS, OWN_WEIGHTS } from './weights.ts';

export function logOdds(signals: Signals, weights: Signals): number {
  let sum = 0;
  for (const name in signals) sum += (signals[name] ?? 0) * (weights[name] ?? 0);
  return sum;
}

/** A lost fact costs a reader more than a stray line does, so the bar is low except where the article is plain to see. */
const bar = ({ oneFlow = 0, article = 0 }: Signals): number => 0.25 + 0.1 * oneFlow + 0.15 * article;

const isInnocent = ({ furniture, repeat, plea, caption, linked = 0 }: Signals): boolean =>
  !furniture && !repeat && !plea && !caption && linked < 0.5;

/** Judges each block alone, then again in the light of its surroundings. */
export function mainContent(page: Page): Block[] {
  const own = ownSignals(page);
  const odds = own.map((signals) => logOdds(signals, OWN_WEIGHTS));
  const keep = contextSignals(page, odds).map((context, index) => {
    const signals = own[index] ?? {};
    // However short, what stands amid the main text stays, and so do the tables and code near it.
    const belongs = context.inTrunk || (context.inContainer && (signals.table || signals.code));
    return (belongs && isInnocent(signals)) || chance(logOdds(context, CONTEXT_WEIGHTS)) > bar(context);
  });
  const headsKeptText = (index: number): boolean => {
    const signals = own[index] ?? {};
    return !!(keep[index + 1] && signals.heading && !signals.headline && isInnocent(signals));
  };
  const kept = page.blocks.filter((_, index) => keep[index] || headsKeptText(index));
  return kept.length > 0 ? kept : page.blocks;
}
