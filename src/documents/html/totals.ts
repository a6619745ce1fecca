import type { Element } from '../tree.ts';
import type { Block } from './blocks.ts';
import type { Metadata } from './metadata.ts';

export interface Page extends Metadata {
  /** The elements in document order, the root first. */
  elements: [Element, ...Element[]];
  blocks: Block[];
}

/** By the index of the element. */
export type Totals = Float64Array;

export const total = (sums: Totals, { index }: Element): number => sums[index] ?? 0;

/** Sums a value over the blocks inside each element, in one pass from the leaves up. */
export function totals({ elements, blocks }: Page, value: (block: Block, index: number) => number): Totals {
  const sums = new Float64Array(elements.length);
  blocks.forEach((block, index) => {
    sums[block.element.index] = total(sums, block.element) + value(block, index);
  });
  for (let index = elements.length - 1; index > 0; index--) {
    const parent = sums[index] && elements[index]?.parent;
    if (parent) sums[parent.index] = total(sums, parent) + (sums[index] ?? 0);
  }
  return sums;
}

/** The nearest element around a block that holds more than `least` of something; failing that, the root. */
export function enclosing(element: Element, amount: Totals, least: number): Element {
  let found = element;
  while (found.parent && total(amount, found) <= least) found = found.parent;
  return found;
}

export const share = (part: number, whole: number): number => (whole > 0 ? Math.max(0, Math.min(1, part / whole)) : 0);
