import type { Block } from './blocks.ts';
import { type Region, regionReader } from './regions.ts';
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
/** These may well hold most of a page's words. */
const WORDY: Region[] = ['comments', 'footerTag'];
const CONTENT: Region[] = ['main', 'article', 'body', 'post'];

/** Unlinked text beyond the length of a label. */
const proseOf = ({ size, linked }: Block): number => Math.max(0, size * (1 - linked) - 40);

/** How surely an element lies in each region. */
type Place = Partial<Record<Region, number>>;

/** The less of the page lies outside an element, the less its name means: "sidebar-layout" is no sidebar. */
function surenessOf(region: Region, outside: number): number {
  if (CONTENT.includes(region)) return 1;
  return WORDY.includes(region) ? share(outside, 0.1) : share(outside - 0.25, 0.55);
}

function placeRegions(page: Page): Place[] {
  const prose = totals(page, (block) => proseOf(block) + 1);
  const all = prose(page.elements[0]);
  const regionsOf = regionReader();
  const places: Place[] = [];
  for (const element of page.elements) {
    let place = places[element.parent?.index ?? 0] ?? {};
    const named = prose(element) === 0 || element.tag === 'body' || element.tag === 'html' ? [] : regionsOf(element);
    for (const region of named) {
      const sureness = surenessOf(region, 1 - prose(element) / all);
      // Comments are the content of a forum, and an appendix to anything else.
      if (region === 'comments' && page.isDiscussion) place = { ...place, post: 1 };
      else if (sureness > (place[region] ?? 0)) place = { ...place, [region]: sureness };
    }
    places.push(place);
  }
  return places;
}

/** What each block's own text, markup and place say about it. */
export function ownSignals(page: Page): Signals[] {
  const { blocks, elements, isDiscussion } = page;
  const [root] = elements;
  const places = placeRegions(page);
  const placeOf = ({ element }: Block): Place => places[element.index] ?? {};
  const furniture = blocks
    .map(placeOf)
    .map((place) => FURNITURE.reduce((most, region) => Math.max(most, place[region] ?? 0), 0));
  const size = totals(page, (block) => block.size);
  const linked = totals(page, (block) => block.size * block.linked);
  const bodyProse = (block: Block, index: number): number => proseOf(block) * (1 - 0.9 * (furniture[index] ?? 0));
  const prose = totals(page, bodyProse);
  const headline = blocks.findIndex(({ element, linked }) => element.tag === 'h1' && linked < 0.5);
  const hasMain = blocks.some((block) => placeOf(block).main);
  const thinPage = 1 - share(prose(root), size(root) / 2);
  const seen = new Set<string>();
  const copies = new Map<string, number>();
  for (const { markdown } of blocks) copies.set(markdown, (copies.get(markdown) ?? 0) + 1);
  let proseBefore = 0;

  return blocks.map((block, index) => {
    const { element, markdown, kind } = block;
    const place = placeOf(block);
    const group = enclosing(element, size, block.size);
    const section = enclosing(group, size, block.size + 600);
    const signals: Signals = {
      always: 1,
      heading: +(kind === 'heading'),
      item: +(kind === 'item'),
      table: +(kind === 'table'),
      code: +(kind === 'code'),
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
      outsideMain: +(hasMain && !place.main),
      groupLinked: share(linked(group), size(group)),
      groupShareOfProse: Math.sqrt(share(prose(group), prose(root))),
      sectionLinked: share(linked(section), size(section)),
      sectionIsProse: share(prose(section), size(section)),
      sectionShareOfProse: Math.sqrt(share(prose(section), prose(root))),
      furniture: furniture[index] ?? 0,
      linkedHeading: kind === 'heading' ? block.linked : 0,
      discussion: +isDiscussion,
    };
    seen.add(markdown);
    proseBefore += bodyProse(block, index);
    return Object.assign(signals, place);
  });
}
