import type { Element } from '../tree.ts';

/** Parts of a page, and the words by which tags, roles, classes and ids name them. */
const REGION_WORDS = {
  navigation: '<nav> nav navbar navigation menu menubar submenu megamenu dropdown toolbar skip',
  breadcrumbs: 'breadcrumb breadcrumbs pagination pager prev previous next toc',
  footerTag: '<footer> contentinfo',
  footer: 'footer copyright colophon legal disclaimer disclosure',
  headerTag: '<header>',
  header: 'header masthead topbar banner announcement',
  aside: '<aside> complementary',
  sidebar: 'sidebar rail aside side secondary',
  widget: 'widget widgets',
  comments: 'comment comments respond disqus commentlist',
  related: 'related recommended recommendations popular trending similar recent latest upsell relatedposts recirc',
  sharing: 'share sharing social sharedaddy likes',
  overlay: '<dialog> dialog modal popup overlay drawer cookie cookies consent gdpr tooltip popover offcanvas cart',
  signUp: 'newsletter subscribe subscription signup login register optin cta contact',
  advert: 'ad ads advert advertisement sponsor sponsored promo promotion',
  author: 'author bio byline profile signature',
  details: 'meta date time timestamp tags tag categories info stats',
  caption: '<figcaption> <figure> caption credit gallery photo',
  form: '<form> <fieldset> form search',
  control: '<button> <label> button btn actions controls',
  filters: 'filter filters facet facets sort',
  reviews: 'review reviews rating testimonial testimonials',
  cards: 'card cards teaser excerpt tile',
  carousel: 'carousel slider slide swiper slick',
  withoutScripts: '<noscript>',
  quotation: '<blockquote> tweet embed',
  main: '<main> main',
  article: '<article>',
  body: 'articlebody entry prose markdown richtext rte wysiwyg body story',
  description: 'description desc specs specifications features overview intro summary hero',
  questions: '<details> faq faqs accordion question answer',
  post: 'post message reply thread topic',
};

export type Region = keyof typeof REGION_WORDS;
const REGIONS = Object.keys(REGION_WORDS) as Region[];

const REGION_OF = new Map(REGIONS.flatMap((region) => REGION_WORDS[region].split(' ').map((word) => [word, region])));
const REGION_OF_TAG = new Map(
  [...REGION_OF].filter(([word]) => word.startsWith('<')).map(([word, region]) => [word.slice(1, -1), region]),
);

/** Pages repeat their classes, so `known` remembers. */
function regionsNamed(names: string, known: Map<string, Region[]>): Region[] {
  let regions = known.get(names);
  if (regions) return regions;
  regions = [];
  // Blogs put a post's topics among its classes, and these say nothing of its place on the page.
  for (const word of names.replace(/\b(?:tag|category|has|with|no)-\S+/g, '').match(/[A-Z]?[a-z]+/g) ?? []) {
    const region = REGION_OF.get(word.toLowerCase());
    if (region) regions.push(region);
  }
  known.set(names, regions);
  return regions;
}

/** The regions that an element's own names suggest. */
export function regionsOf({ tag, attributes }: Element, known: Map<string, Region[]>): Region[] {
  const { class: classes = '', id, role, itemprop } = attributes;
  const names =
    id || role || itemprop ? `${classes} ${id ?? ''} ${role ?? ''} ${itemprop?.toLowerCase() ?? ''}` : classes;
  const ofTag = REGION_OF_TAG.get(tag);
  return ofTag ? [...regionsNamed(names, known), ofTag] : regionsNamed(names, known);
}
