import type { Element } from '../tree.ts';
import type { Block } from './blocks.ts';
import { type Region, regionsOf } from './regions.ts';
import { enclosing, type Page, share, totals } from './totals.ts';

/** Named observations about a block, each from 0 to 1. One that is left out is 0. */
export type Signals = Record<string, number>;

const SENTENCE_END = /[.!?。！？؟।]["'”’)]?$/;
const PLEA =
  /©|all rights reserved|cookies|privacy policy|terms of (?:use|service)|subscribe|newsletter|sign (?:up|in)|log ?in|javascript|affiliate|follow us|read more|add to cart|share (?:this|on)/i;
export const FURNITURE: Region[] = [
  'sharing',
  'breadcrumbs',
  'signUp',
  'advert',
  'navigation',
  'footerTag',
  'footer',
  'aside',
  'sidebar',
  'comments',
  'related',
  'overlay',
];
const CONTENT: Region[] = ['main', 'article', 'body', 'post'];

/** Unlinked text beyond the length of a label. */
const proseOf = ({ size, linked }: Block): number => Math.max(0, size * (1 - linked) - 40);

/** The regions that each element lies in. A name on a wrapper of most of the page, like "sidebar-layout", is no region. */
function placeRegions(page: Page): Region[][] {
  const prose = totals(page, (block) => proseOf(block) + 1);
  const all = prose(page.elements[0]);
  const regions: Region[][] = [];
  for (const element of page.elements) {
    const inherited = regions[element.parent?.index ?? 0] ?? [];
    const named = prose(element) === 0 || element.tag === 'body' || element.tag === 'html' ? [] : regionsOf(element);
    const limit = (region: Region): number => (region === 'comments' ? 0.97 : 0.6);
    const own = named.filter((region) => CONTENT.includes(region) || prose(element) < all * limit(region));
    regions.push(own.length > 0 ? [...new Set([...inherited, ...own])] : inherited);
  }
  return regions;
}

/** What each block's own text, markup and place say about it. */
export function ownSignals(page: Page, isDiscussion: boolean): Signals[] {
  const { blocks, elements } = page;
  const [root] = elements;
  const regions = placeRegions(page);
  const regionsAt = (element: Element): Region[] => regions[element.index] ?? [];
  const size = totals(page, (block) => block.size);
  const linked = totals(page, (block) => block.size * block.linked);
  const bodyProse = (block: Block): number =>
    regionsAt(block.element).some((region) => FURNITURE.includes(region)) ? proseOf(block) / 10 : proseOf(block);
  const prose = totals(page, bodyProse);
  const headline = blocks.findIndex(({ element, linked }) => element.tag === 'h1' && linked < 0.5);
  const hasMain = blocks.some(({ element }) => regionsAt(element).includes('main'));
  const thinPage = 1 - share(prose(root), size(root) / 2);
  const seen = new Set<string>();
  const copies = new Map<string, number>();
  for (const { markdown } of blocks) copies.set(markdown, (copies.get(markdown) ?? 0) + 1);
  let proseBefore = 0;

  return blocks.map((block, index) => {
    const { element, markdown, kind } = block;
    const here = regionsAt(element);
    const group = enclosing(element, size, block.size);
    const section = enclosing(group, size, block.size + 600);
    const signals: Signals = {
      always: 1,
      [kind]: 1,
      length: share(Math.log(block.size), 7),
      long: share(block.size, 400),
      sentence: +SENTENCE_END.test(markdown.slice(-3)),
      inParagraphTag: +(element.tag === 'p'),
      linked: block.linked,
      linkedOnThinPage: block.linked * thinPage,
      thinPage,
      emphasised: block.emphasised,
      plea: +(block.size < 400 && PLEA.test(markdown)),
      trailsOff: +/(?:…|\.\.\.)\]?$/.test(markdown.slice(-4)),
      price: +(block.size < 80 && /\p{Sc} ?\d|\d ?\p{Sc}/u.test(markdown)),
      repeat: +seen.has(markdown),
      repeatedOften: +((copies.get(markdown) ?? 0) > 2),
      headline: +(index === headline),
      aboveHeadline: +(index < headline),
      beforeProse: +(proseBefore < prose(root) * 0.02),
      afterProse: +(proseBefore > prose(root) * 0.97),
      position: share(proseBefore, prose(root)),
      outsideMain: +(hasMain && !here.includes('main')),
      groupLinked: share(linked(group), size(group)),
      groupShareOfProse: Math.sqrt(share(prose(group), prose(root))),
      sectionLinked: share(linked(section), size(section)),
      sectionIsProse: share(prose(section), size(section)),
      sectionShareOfProse: Math.sqrt(share(prose(section), prose(root))),
      discussion: +isDiscussion,
    };
    // Comments are the content of a forum, and an appendix to anything else.
    for (const region of here) signals[region === 'comments' && isDiscussion ? 'post' : region] = 1;
    seen.add(markdown);
    proseBefore += bodyProse(block);
    return signals;
  });
}
