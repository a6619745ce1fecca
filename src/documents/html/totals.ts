import type { Element } from '../tree.ts';
import type { Block } from './blocks.ts';
import type { Metadata } from './metadata.ts';

export interface Page extends Metadata {
  /** The elements in document order, the root first. */
  elements: Element[];
  blocks: Block[];
}

export type Totals = (element: Element | undefined) => number;

/** Sums a value over the blocks inside each element, in one pass from the leaves up. */
export function totals({ elements, blocks }: Page, value: (block: Block, index: number) => number): Totals {
  const sums = new Float64Array(elements.length);
  const total: Totals = (element) => (element ? (sums[element.index] ?? 0) : 0);
  blocks.forEach((block, index) => {
    sums[block.element.index] = total(block.element) + value(block, index);
  });
  for (let index = elements.length - 1; index > 0; index--) {
    const parent = sums[index] && elements[index]?.parent;
    if (parent) sums[parent.index] = total(parent) + total(elements[index]);
  }
  return total;
}

/** The nearest element around a block that holds more than `least` of something; failing that, the root. */
export function enclosing(element: Element, amount: Totals, least: number): Element {
  let found = element;
  while (found.parent && amount(found) <= least) found = found.parent;
  return found;
}

export const share = (part: number, whole: number): number => (whole > 0 ? Math.max(0, Math.min(1, part / whole)) : 0);
