import type { Element } from '../tree.ts';
import type { Block } from './blocks.ts';
import type { Signals } from './signals.ts';
import { enclosing, type Page, share, totals } from './totals.ts';

export const chance = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

const WRAPPERS = new Set(['ul', 'ol', 'li', 'dl', 'dd', 'blockquote']);

/** The element whose flow of text a block is part of, looking through lists and quotations. */
const flowOf = ({ parent }: Element): Element | undefined =>
  parent && WRAPPERS.has(parent.tag) ? flowOf(parent) : parent;

/** Blocks that are marked up alike, such as a forum's posts or a shop's products, stand or fall together. */
const styleOf = ({ element: { tag, attributes, parent } }: Block): string =>
  `${tag} ${attributes.class} ${parent?.tag} ${parent?.attributes.class} ${parent?.parent?.attributes.class}`;

function sumBy<Key>(keys: Key[], values: number[]): Map<Key, number> {
  const sums = new Map<Key, number>();
  for (const [index, key] of keys.entries()) sums.set(key, (sums.get(key) ?? 0) + (values[index] ?? 0));
  return sums;
}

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
  const { blocks } = page;
  const chances = ownOdds.map(chance);
  const chanceAt = (index: number): number => chances[index] ?? 0;
  const worths = blocks.map(({ size }, index) => size * chanceAt(index));
  const size = totals(page, (block) => block.size);
  const content = totals(page, (_, index) => worths[index] ?? 0);
  const all = content(page.elements[0]);
  const container = bestElement(page, chances, 0.35);
  const core = bestElement(page, chances, 0.7);
  const styles = blocks.map(styleOf);
  const styleContent = sumBy(styles, worths);

  // An article's paragraphs are siblings, in one flow that is its trunk; a shop's or a forum's text is scattered.
  const flows = blocks.map(({ element }) => flowOf(element));
  const flowContent = sumBy(flows, worths);
  const [trunk, most] = [...flowContent].reduce((best, next) => (next[1] > best[1] ? next : best), [undefined, 0]);
  const [first, last] = [flows.indexOf(trunk), flows.lastIndexOf(trunk)];
  const oneFlow = share(most, all);
  const declared = +page.isArticle;
  const article = declared * oneFlow;

  const around = (block: Block, worth: number, reach: number): number => {
    const element = enclosing(block.element, size, block.size + reach);
    return share(content(element) - worth, size(element) - block.size);
  };

  return blocks.map((block, index) => {
    const [worth = 0, odds = 0, style = ''] = [worths[index], ownOdds[index], styles[index]];
    const inTrunk = +(flows[index] === trunk);
    const inCore = +core.has(block.element);
    return {
      always: 1,
      ownOdds: odds / 4,
      ownChance: chanceAt(index),
      shareOfContent: Math.sqrt(share(worth, all)),
      littleContent: 1 - share(Math.log1p(all / 300), 4),

      previous: chanceAt(index - 1),
      next: chanceAt(index + 1),
      between: Math.min(
        Math.max(chanceAt(index - 1), chanceAt(index - 2)),
        Math.max(chanceAt(index + 1), chanceAt(index + 2)),
      ),
      group: around(block, worth, 0),
      section: around(block, worth, 500),
      area: around(block, worth, 2500),
      inContainer: +container.has(block.element),
      inCore,
      flowShare: Math.sqrt(share(flowContent.get(flows[index]) ?? 0, all)),
      alikeShare: Math.sqrt(share(styleContent.get(style) ?? 0, all)),

      oneFlow,
      inTrunk: oneFlow * inTrunk,
      besideTrunk: oneFlow * (1 - inCore),
      afterTrunk: oneFlow * +(index > last),
      shortBesideProse: oneFlow * (1 - share(block.size, 200)),
      linkedBesideProse: oneFlow * block.linked,

      declared,
      oddsIfDeclared: (declared * odds) / 4,
      outsideIfDeclared: declared * (1 - inCore),
      article,
      besideArticle: article * (1 - inTrunk),
      beforeArticle: article * +(index < first),
    };
  });
}
