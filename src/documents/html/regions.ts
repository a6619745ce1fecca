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

function regionsNamed(names: string): Region[] {
  // Blogs put a post's topics among its classes, and these say nothing of its place on the page.
  const words = names.replace(/\b(?:tag|category|has|with|no)-\S+/g, '').match(/[A-Z]?[a-z]+/g) ?? [];
  return words.map((word) => REGION_OF.get(word.toLowerCase())).filter((region) => region !== undefined);
}

/** Gives the regions that an element's own names suggest. It remembers, because a page repeats its classes. */
export function regionReader(): (element: Element) => Region[] {
  const known = new Map<string, Region[]>();
  const read = (names = ''): Region[] => {
    const regions = known.get(names) ?? regionsNamed(names);
    known.set(names, regions);
    return regions;
  };
  return ({ tag, attributes: { class: classes, id, role, itemprop } }) =>
    read(classes).concat(read(id), read(role), read(itemprop?.toLowerCase()), REGION_OF.get(`<${tag}>`) ?? []);
}
