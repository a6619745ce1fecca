import type { Element } from '../tree.ts';
import type { Block } from './blocks.ts';
import type { Signals } from './signals.ts';
import { enclosing, type Page, share, type Totals, total, totals } from './totals.ts';

export const chance = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

const at = (values: number[], index: number): number => (index < 0 ? 0 : (values[index] ?? 0));

const WRAPPERS = new Set(['ul', 'ol', 'li', 'dl', 'dd', 'blockquote']);

/** The element whose flow of text a block is part of, looking through lists and quotations. */
const flowOf = ({ parent }: Element): Element | undefined =>
  parent && WRAPPERS.has(parent.tag) ? flowOf(parent) : parent;

/** Blocks that are marked up alike, such as a forum's posts or a shop's products, stand or fall together. */
const styleOf = ({ element: { tag, attributes, parent } }: Block): string =>
  `${tag} ${attributes.class} ${parent?.tag} ${parent?.attributes.class} ${parent?.parent?.attributes.class}`;

function sumBy<Key>(keys: Key[], values: number[]): Map<Key | undefined, number> {
  const sums = new Map<Key, number>();
  let index = 0;
  for (const key of keys) sums.set(key, (sums.get(key) ?? 0) + at(values, index++));
  return sums;
}

/** The element where likely content most outweighs the rest; the higher the bar, the tighter it is. */
function bestElement(page: Page, chances: number[], bar: number): Element {
  const gain = totals(page, ({ size }, index) => size * (at(chances, index) - bar));
  return page.elements.reduce((best, next) => (total(gain, next) >= total(gain, best) ? next : best));
}

/** An element comes after all those around it, so the way up can stop early. */
function isInside(element: Element | undefined, outer: Element): boolean {
  return element !== undefined && (element.index > outer.index ? isInside(element.parent, outer) : element === outer);
}

/** What is known of the whole page. The lists have an entry for each block. */
interface Survey {
  ownOdds: number[];
  chances: number[];
  flows: (Element | undefined)[];
  styles: string[];
  size: Totals;
  content: Totals;
  all: number;
  container: Element;
  core: Element;
  flowContent: Map<Element | undefined, number>;
  styleContent: Map<string | undefined, number>;
  trunk: Element | undefined;
  first: number;
  last: number;
  oneFlow: number;
  declared: number;
}

/** What the blocks around each block say about it, given each one's own log-odds of being content. */
export function contextSignals(page: Page, ownOdds: number[]): Signals[] {
  const { blocks } = page;
  const chances = ownOdds.map(chance);
  const worths = blocks.map(({ size }, index) => size * at(chances, index));
  const content = totals(page, (_, index) => at(worths, index));
  const all = total(content, page.elements[0]);
  const styles = blocks.map(styleOf);

  // An article's paragraphs are siblings, in one flow that is its trunk; a shop's or a forum's text is scattered.
  const flows = blocks.map(({ element }) => flowOf(element));
  const flowContent = sumBy(flows, worths);
  const [trunk, most] = [...flowContent].reduce((best, next) => (next[1] > best[1] ? next : best), [undefined, 0]);
  const survey: Survey = {
    ownOdds,
    chances,
    flows,
    styles,
    size: totals(page, (block) => block.size),
    content,
    all,
    container: bestElement(page, chances, 0.35),
    core: bestElement(page, chances, 0.7),
    flowContent,
    styleContent: sumBy(styles, worths),
    trunk,
    first: flows.indexOf(trunk),
    last: flows.lastIndexOf(trunk),
    oneFlow: share(most, all),
    declared: +page.isArticle,
  };
  return blocks.map((block, index) => observe(block, index, survey));
}

function around(block: Block, worth: number, reach: number, { size, content }: Survey): number {
  const element = enclosing(block.element, size, block.size + reach);
  return share(total(content, element) - worth, total(size, element) - block.size);
}

function observe(block: Block, index: number, survey: Survey): Signals {
  const { chances, flows, styles, all, container, flowContent, styleContent, first, last, oneFlow, declared } = survey;
  const worth = block.size * at(chances, index);
  const odds = at(survey.ownOdds, index);
  const inTrunk = +(flows[index] === survey.trunk);
  const inCore = +isInside(block.element, survey.core);
  const article = declared * oneFlow;
  return {
    always: 1,
    ownOdds: odds / 4,
    ownChance: at(chances, index),
    shareOfContent: Math.sqrt(share(worth, all)),
    littleContent: 1 - share(Math.log1p(all / 300), 4),

    previous: at(chances, index - 1),
    next: at(chances, index + 1),
    between: Math.min(
      Math.max(at(chances, index - 1), at(chances, index - 2)),
      Math.max(at(chances, index + 1), at(chances, index + 2)),
    ),
    group: around(block, worth, 0, survey),
    section: around(block, worth, 500, survey),
    area: around(block, worth, 2500, survey),
    inContainer: +isInside(block.element, container),
    inCore,
    flowShare: Math.sqrt(share(flowContent.get(flows[index]) ?? 0, all)),
    alikeShare: Math.sqrt(share(styleContent.get(styles[index]) ?? 0, all)),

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
}
