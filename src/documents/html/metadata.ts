import { oneLine } from '../markdown.ts';
import { type Element, textOf } from '../tree.ts';

export interface Metadata {
  title?: string;
  published?: string;
  base?: string;
  isArticle: boolean;
  isDiscussion: boolean;
}

const TELLING_TAGS = new Set(['meta', 'time', 'script', 'title', 'base']);
const DATE_NAMES =
  'article:published_time datepublished citation_publication_date citation_date dc.date.issued dcterms.issued dc.date pubdate publishdate date'.split(
    ' ',
  );
const ARTICLE_TYPE = /"(?:\w*Article|BlogPosting)"/;
const DISCUSSION_TYPE = /DiscussionForumPosting|QAPage/;
const DISCUSSION_PATH =
  /\b(?:forums?|threads?|topic|viewtopic|showthread|discussions?|discuss|community|questions|comments|issues)[./]/;

/** Only forms that cannot be misread: the year first, or the month by name. */
function isoDate(text = ''): string | undefined {
  const [, year, month, day] = text.match(/^\s*(\d{4})[-/]?(\d\d)[-/]?(\d\d)/) ?? [];
  const named = text.slice(0, 60).match(/(?:[a-z]{3,9}\.? \d\d?,?|\d\d? [a-z]{3,9}) \d{4}/i)?.[0];
  const date = new Date(year ? `${year}-${month}-${day}` : named ? `${named} UTC` : Number.NaN);
  return date.getUTCFullYear() > 1900 ? date.toISOString().slice(0, 10) : undefined;
}

/** What a page says about itself. */
export function readMetadata(elements: Element[], url = ''): Metadata {
  const telling = elements.filter(({ tag }) => TELLING_TAGS.has(tag));
  const tagged = (name: string): Element[] => telling.filter(({ tag }) => tag === name);
  const meta = new Map<string | undefined, string | undefined>();
  for (const { attributes } of [...tagged('meta'), ...tagged('time')].reverse()) {
    meta.set(
      (attributes.property ?? attributes.name ?? attributes.itemprop)?.toLowerCase(),
      attributes.content ?? attributes.datetime,
    );
  }
  // Searched as text, since much JSON-LD does not parse.
  const linkedData = tagged('script')
    .filter(({ attributes }) => attributes.type === 'application/ld+json')
    .map(textOf)
    .join();
  const dates = [
    linkedData.match(/"datePublished"\s*:\s*"([^"]+)"/)?.[1],
    ...DATE_NAMES.map((name) => meta.get(name)),
    // Among several, there is no telling the page's own from those of the pages that it lists.
    ...tagged('time').map(({ attributes }, _, times) => (times.length <= 2 ? attributes.datetime : undefined)),
  ];
  const title = tagged('title').find(({ parent }) => !parent?.parent || parent.tag === 'head' || parent.tag === 'html');
  return {
    title: oneLine(meta.get('og:title') || (title ? textOf(title) : '')) || undefined,
    published: dates.map(isoDate).find(Boolean),
    base: tagged('base')[0]?.attributes.href,
    isArticle: meta.get('og:type') === 'article' || ARTICLE_TYPE.test(linkedData),
    isDiscussion:
      DISCUSSION_PATH.test(url) ||
      DISCUSSION_TYPE.test(linkedData) ||
      elements.some(({ attributes: { itemtype } }) => itemtype && DISCUSSION_TYPE.test(itemtype)),
  };
}
