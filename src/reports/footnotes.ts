import { claimsOf } from './claims.ts';
import { type Section, type Source, sourceLabel } from './report.ts';

export interface Footnote {
  number: number;
  source: Source;
  /** What to show after the title: the site or the kind of source, and its date. */
  details: string[];
  /** In the order of their first use. `url` opens the page at those words. */
  quotes: { text: string; url?: string }[];
}

const KINDS: Record<Source['kind'], string> = {
  page: 'web page',
  file: 'file',
  fact: 'remembered fact',
  message: 'message in this thread',
  tool: 'output of code',
};

/** The sources that these sections cite, each with the quotes that were taken from it. */
export function footnotesOf(sections: Section[], sources: Source[]): Footnote[] {
  const citations = claimsOf(sections).flatMap((claim) => claim.citations);
  return sources.flatMap((source, index) => {
    const own = citations.filter((citation) => citation.source === index + 1);
    if (own.length === 0) return [];
    const texts = [...new Set(own.flatMap(({ quote }) => quote ?? []))];
    const quotes = texts
      .filter(
        (text) =>
          !texts.some((other) => other.length > text.length && text.split('\n').every((line) => other.includes(line))),
      )
      .map((text) => ({ text, url: source.url && linkToQuote(source.url, text) }));
    const details = [
      source.url ? sourceLabel(source) : KINDS[source.kind],
      source.published,
      source.excerptOnly && 'search excerpt only',
    ];
    return [{ number: index + 1, source, details: details.filter((detail) => typeof detail === 'string'), quotes }];
  });
}

/** A quoted table has a line for each row, such as `France | 546,000`, and no rule under its header. */
export function quotedLines(quote: string): string[] {
  return quote
    .split(/\n|(?<=\|) … (?=\|)/)
    .filter((line) => !/^[|\s:-]*$/.test(line))
    .map((line) => line.replace(/^\||\|$/g, '').trim());
}

/** A text fragment: https://wicg.github.io/scroll-to-text-fragment/#syntax */
function linkToQuote(url: string, quote: string): string {
  // A fragment's ends must each lie within one element, so take the longest line, or the longest cell of a last row.
  const lines = quote.split(/ … |\n/).filter((line, at, all) => !line.startsWith('|') || at === all.length - 1);
  const parts = lines.flatMap((line) => (line.startsWith('|') ? line.split(/(?<!\\)\|/) : line));
  const words = parts
    .reduce((a, b) => (b.length > a.length ? b : a), '')
    // The page shows none of this Markdown.
    .replace(/^\s*(?:[-*#>]+|\d+\.)\s/, '')
    .replace(/!?\[([^[\]]*)\]\([^\s)]*\)/g, '$1')
    .replace(/\*\*|`|\\(?=[|*_[\]])/g, '')
    .replace(/(?<!\S)([*_])(\p{L}[^*_]*)\1(?![\p{L}\d])/gu, '$2')
    .trim()
    .split(/\s+/);
  const ends = words.length > 10 ? [words.slice(0, 5), words.slice(-4)] : [words];
  const encode = (part: string[]): string =>
    new URLSearchParams({ t: part.join(' ') }).toString().slice(2).replaceAll('+', '%20').replaceAll('-', '%2D');
  return `${url.split('#')[0]}#:~:text=${ends.map(encode).join(',')}`;
}
