import type { Block } from './blocks.ts';
import { chance, contextSignals } from './context.ts';
import { ownSignals, type Signals } from './signals.ts';
import type { Page } from './totals.ts';
import { CONTEXT_WEIGHTS, OWN_WEIGHTS } from './weights.ts';

/** Below one half, because a lost fact costs a reader more than a stray line does. */
const KEEP_ABOVE = 0.35;

export function logOdds(signals: Signals, weights: Signals): number {
  let sum = 0;
  for (const name in signals) sum += (signals[name] ?? 0) * (weights[name] ?? 0);
  return sum;
}

/** Judges each block alone, then again in the light of its surroundings. */
export function mainContent(page: Page, isDiscussion: boolean): Block[] {
  const odds = ownSignals(page, isDiscussion).map((signals) => logOdds(signals, OWN_WEIGHTS));
  const context = contextSignals(page, odds);
  const likely = context.map((signals) => chance(logOdds(signals, CONTEXT_WEIGHTS)) > KEEP_ABOVE);
  const kept = page.blocks.filter((_, index) => likely[index]);
  return kept.length > 0 ? kept : page.blocks;
}
