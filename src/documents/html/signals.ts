import type { Element } from '../tree.ts';
import type { Block } from './blocks.ts';
import { type Region, regionsOf } from './regions.ts';
import { enclosing, type Page, share, type Totals, total, totals } from './totals.ts';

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

/** How surely an element lies in each region, and in any that is furniture. */
interface Place {
  regions: Map<Region, number>;
  furniture: number;
}

const NOWHERE: Place = { regions: new Map(), furniture: 0 };

/** The less of the page lies outside an element, the less its name means: "sidebar-layout" is no sidebar. */
function surenessOf(region: Region, outside: number): number {
  if (CONTENT.includes(region)) return 1;
  return WORDY.includes(region) ? share(outside, 0.1) : share(outside - 0.25, 0.55);
}

function placeRegions(page: Page): Place[] {
  const prose = totals(page, (block) => proseOf(block) + 1);
  const known = new Map<string, Region[]>();
  const places: Place[] = [];
  for (const element of page.elements) {
    const outer = places[element.parent?.index ?? 0] ?? NOWHERE;
    const isTelling = total(prose, element) > 0 && element.tag !== 'body' && element.tag !== 'html';
    const outside = 1 - total(prose, element) / total(prose, page.elements[0]);
    places.push(isTelling ? within(outer, regionsOf(element, known), outside, page) : outer);
  }
  return places;
}

function within(outer: Place, regions: Region[], outside: number, { isDiscussion }: Page): Place {
  let place = outer;
  for (const named of regions) {
    // Comments are the content of a forum, and an appendix to anything else.
    const region = named === 'comments' && isDiscussion ? 'post' : named;
    const sureness = surenessOf(region, outside);
    if (sureness <= (place.regions.get(region) ?? 0)) continue;
    const furniture = Math.max(place.furniture, FURNITURE.includes(region) ? sureness : 0);
    place = { regions: new Map(place.regions).set(region, sureness), furniture };
  }
  return place;
}

/** What a block's own text, markup and place say about it. Regions stand apart, so that all signals have one shape. */
export interface Own extends Pick<Place, 'regions'> {
  signals: Signals;
}

const bodyProse = (block: Block, { furniture }: Place): number => proseOf(block) * (1 - 0.9 * furniture);

/** What is known of the whole page, and of the blocks before the one in hand. */
interface Survey {
  root: Element;
  size: Totals;
  linked: Totals;
  prose: Totals;
  headline: number;
  hasMain: boolean;
  isDiscussion: boolean;
  copies: Map<string, number>;
  seen: Set<string>;
  proseBefore: number;
}

export function ownSignals(page: Page): Own[] {
  const { blocks, elements, isDiscussion } = page;
  const places = placeRegions(page);
  const placeOf = ({ element }: Block): Place => places[element.index] ?? NOWHERE;
  const survey: Survey = {
    root: elements[0],
    size: totals(page, (block) => block.size),
    linked: totals(page, (block) => block.size * block.linked),
    prose: totals(page, (block) => bodyProse(block, placeOf(block))),
    headline: blocks.findIndex(({ element, linked }) => element.tag === 'h1' && linked < 0.5),
    hasMain: blocks.some((block) => placeOf(block).regions.has('main')),
    isDiscussion,
    copies: new Map(),
    seen: new Set(),
    proseBefore: 0,
  };
  for (const { markdown } of blocks) survey.copies.set(markdown, (survey.copies.get(markdown) ?? 0) + 1);
  return blocks.map((block, index) => observe(block, index, placeOf(block), survey));
}

function observe(block: Block, index: number, place: Place, survey: Survey): Own {
  const { element, markdown, kind } = block;
  const { regions, furniture } = place;
  const { root, size, linked, prose, headline, hasMain, isDiscussion, copies, seen, proseBefore } = survey;
  const allProse = total(prose, root);
  const thinPage = 1 - share(allProse, total(size, root) / 2);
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
    beforeProse: +(proseBefore < allProse * 0.02),
    afterProse: +(proseBefore > allProse * 0.97),
    position: share(proseBefore, allProse),
    outsideMain: +(hasMain && !regions.has('main')),
    groupLinked: share(total(linked, group), total(size, group)),
    groupShareOfProse: Math.sqrt(share(total(prose, group), allProse)),
    sectionLinked: share(total(linked, section), total(size, section)),
    sectionIsProse: share(total(prose, section), total(size, section)),
    sectionShareOfProse: Math.sqrt(share(total(prose, section), allProse)),
    furniture,
    linkedHeading: kind === 'heading' ? block.linked : 0,
    discussion: +isDiscussion,
  };
  seen.add(markdown);
  survey.proseBefore += bodyProse(block, place);
  return { signals, regions };
}
