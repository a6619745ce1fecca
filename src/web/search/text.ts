import type { Query } from '../web.ts';

/** Cuts at a space where there is one, and never inside a character. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const space = text.lastIndexOf(' ', length);
  return text.slice(0, space > length / 2 ? space : length).replace(/[\uD800-\uDBFF]$/, '');
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/**
 * Drops the marks that make a word an order to DuckDuckGo or SearXNG:
 * `!g` and `g!` go to another engine, `\word` to the first hit, `:fr` sets the language and `<3` a timeout.
 */
export function withoutBangs(text: string): string {
  return oneLine(text.replace(/(?<=^| )[!\\:<]+|!+(?= |$)/g, ''));
}

/** The query as one line of at most `length` characters, with its site as the operator that most engines know. */
export function withSite({ text, site }: Query, length: number): string {
  return clip(site ? `site:${site} ${text}` : text, length);
}

/** Resolves to a function from a snippet of HTML to its text. */
export async function htmlToText(): Promise<(html: string) => string> {
  const { load } = await import('cheerio/slim');
  return (html) => load(html).text();
}
