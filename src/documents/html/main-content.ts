import type { Block } from './blocks.ts';
import { chance, contextSignals } from './context.ts';
import { type Own, ownSignals, type Signals } from './signals.ts';
import type { Page } from './totals.ts';
import { CONTEXT_WEIGHTS, OWN_WEIGHTS } from './weights.ts';

const FEW_BLOCKS = 60;
const FEW_BYTES = 1500;

function logOdds(signals: Signals, weights: Signals): number {
  let sum = 0;
  for (const name in signals) {
    const value = signals[name];
    if (value) sum += value * (weights[name] ?? 0);
  }
  return sum;
}

export function ownLogOdds({ signals, regions }: Own, weights: Signals): number {
  let sum = logOdds(signals, weights);
  for (const region of regions.keys()) sum += (regions.get(region) ?? 0) * (weights[region] ?? 0);
  return sum;
}

/** A lost fact costs a reader more than a stray line does, so the bar is low except where the article is plain to see. */
const bar = ({ oneFlow = 0, article = 0 }: Signals): number => 0.25 + 0.1 * oneFlow + 0.15 * article;

const isInnocent = ({ signals: { furniture, repeat, plea, linked = 0 }, regions }: Own): boolean =>
  !furniture && !repeat && !plea && !regions.has('caption') && linked < 0.5;

/** Facts that come in few words, and so look like clutter by their length. */
function isTerseFact({ kind, element }: Block, { price }: Signals, page: Page): boolean {
  return kind === 'table' || kind === 'code' || /^d[dt]$/.test(element.tag) || (!!price && !page.isArticle);
}

/** With so little on a page, there is more to lose by choosing than to gain. */
function isSparse({ blocks, isArticle }: Page, innocent: boolean[]): boolean {
  const size = blocks.reduce((sum, block, index) => (innocent[index] ? sum + block.size : sum), 0);
  return blocks.length < FEW_BLOCKS || (size < FEW_BYTES && !isArticle);
}

/** Judges each block alone, then again in the light of its surroundings. */
export function mainContent(page: Page): Block[] {
  const own = ownSignals(page);
  const odds = own.map((block) => ownLogOdds(block, OWN_WEIGHTS));
  const contexts = contextSignals(page, odds);
  const innocent = own.map(isInnocent);
  const sparse = isSparse(page, innocent);
  const keep = page.blocks.map((block, index) => {
    const signals = own[index]?.signals ?? {};
    const context = contexts[index] ?? {};
    const belongs = context.inTrunk || (!signals.outsideMain && (sparse || isTerseFact(block, signals, page)));
    return (belongs && innocent[index]) || chance(logOdds(context, CONTEXT_WEIGHTS)) > bar(context);
  });
  const headsKeptText = ({ kind }: Block, index: number): boolean =>
    kind === 'heading' && !!keep[index + 1] && !!innocent[index] && !own[index]?.signals.headline;
  const kept = page.blocks.filter((block, index) => keep[index] || headsKeptText(block, index));
  return kept.length > 0 ? kept : page.blocks;
}
