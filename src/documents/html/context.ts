import type { Element } from '../tree.ts';
import type { Signals } from './signals.ts';
import { enclosing, type Page, share, totals } from './totals.ts';

export const chance = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** The element where likely content most outweighs the rest; the higher the bar, the tighter it is. */
function bestElement(page: Page, chances: number[], bar: number): Set<Element | undefined> {
  const gain = totals(page, ({ size }, index) => size * ((chances[index] ?? 0) - bar));
  const inside = new Set<Element | undefined>([
    page.elements.reduce((best, next) => (gain(next) >= gain(best) ? next : best)),
  ]);
  for (const element of page.elements) if (element.parent && inside.has(element.parent)) inside.add(element);
  return inside;
}

/** What the blocks around each block say about it, given each one's own log-odds of being content. */
export function contextSignals(page: Page, ownOdds: number[]): Signals[] {
  const chances = ownOdds.map(chance);
  const { blocks } = page;
  const chanceAt = (index: number): number => chances[index] ?? 0;
  const size = totals(page, (block) => block.size);
  const content = totals(page, (block, index) => block.size * chanceAt(index));
  const all = content(page.elements[0]);
  const container = bestElement(page, chances, 0.35);
  const core = bestElement(page, chances, 0.7);

  // An article's paragraphs are siblings; a shop's or a forum's text is scattered.
  const amongSiblings = new Map<Element | undefined, number>();
  blocks.forEach(({ element: { parent }, size }, index) => {
    amongSiblings.set(parent, (amongSiblings.get(parent) ?? 0) + size * chanceAt(index));
  });
  const [trunk, most] = [...amongSiblings].reduce((best, next) => (next[1] > best[1] ? next : best), [undefined, 0]);
  const articleLike = share(most, all);
  const first = blocks.findIndex(({ element }) => element.parent === trunk);
  const last = blocks.findLastIndex(({ element }) => element.parent === trunk);

  return blocks.map((block, index) => {
    const around = (reach: number): number => {
      const element = enclosing(block.element, size, block.size + reach);
      return share(content(element) - block.size * chanceAt(index), size(element) - block.size);
    };
    return {
      always: 1,
      ownOdds: (ownOdds[index] ?? 0) / 4,
      ownChance: chanceAt(index),
      inContainer: +container.has(block.element),
      inCore: +core.has(block.element),
      articleLike,
      besideArticle: core.has(block.element) ? 0 : articleLike,
      beforeArticle: index < first ? articleLike : 0,
      afterArticle: index > last ? articleLike : 0,
      siblingsShare: Math.sqrt(share(amongSiblings.get(block.element.parent) ?? 0, all)),
      previous: chanceAt(index - 1),
      next: chanceAt(index + 1),
      between: Math.min(
        Math.max(chanceAt(index - 1), chanceAt(index - 2)),
        Math.max(chanceAt(index + 1), chanceAt(index + 2)),
      ),
      group: around(0),
      section: around(500),
      area: around(2500),
      shareOfContent: Math.sqrt(share(block.size * chanceAt(index), all)),
      littleContent: 1 - share(Math.log1p(all / 300), 4),
    };
  });
}
