import { decodeHTML, decodeHTMLAttribute } from 'entities/lib/decode.js';

export type Attributes = Record<string, string>;

/** Without a prototype, all attributes have one shape for the engine, whatever their names. */
export const NO_ATTRIBUTES: Attributes = Object.create(null);

export interface MarkupReader {
  open(tag: string, attributes: Attributes, closesItself: boolean): void;
  close(tag: string): void;
  text(text: string): void;
}

// Once one of these has begun to match it cannot fail, even in markup that is cut short, so a scan takes linear time.
const MARK = /<(?:(\/?)([a-z][^\t\n\f\r />]*)|!--(?:-?>|.*?(?:--!?>|$))|!\[CDATA\[(.*?)(?:\]\]>|$)|[!?/][^>]*>?)/gis;
const ATTRIBUTE =
  /[\t\n\f\r /]*(?:>|$|([^>][^\t\n\f\r />=]*)(?:[\t\n\f\r ]*=[\t\n\f\r ]*(?:"([^"]*)"?|'([^']*)'?|([^\t\n\f\r >]*)))?)/y;

/** In HTML these hold no tags, up to their own end. */
const RAW_TEXT_ENDS = new Map(
  ['script', 'style', 'title', 'textarea', 'xmp'].map((tag) => [tag, new RegExp(`</${tag}[\\t\\n\\f\\r />]`, 'gi')]),
);

const decoded = (text: string): string => (text.includes('&') ? decodeHTML(text) : text);

function matchFrom(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/**
 * Reports the tags and the text of HTML or XML, in order. Most of a page is scripts and attributes, which patterns pass
 * over several times quicker than a parser that steps through each character.
 */
export function scanMarkup(markup: string, isXml: boolean, reader: MarkupReader): void {
  for (let at = 0; at < markup.length; ) {
    const mark = matchFrom(MARK, markup, at);
    const start = mark ? mark.index : markup.length;
    if (start > at) reader.text(decoded(markup.slice(at, start)));
    if (!mark) return;
    at = MARK.lastIndex;
    const name = mark[2];
    if (name === undefined) {
      if (isXml && mark[3]) reader.text(mark[3]);
      continue;
    }
    const tag = isXml ? name : name.toLowerCase();
    const { attributes, end, closesItself } = readAttributes(markup, at, isXml);
    at = end;
    if (mark[1]) reader.close(tag);
    else reader.open(tag, attributes, closesItself);

    const rawEnd = isXml || mark[1] || closesItself ? undefined : RAW_TEXT_ENDS.get(tag);
    if (!rawEnd) continue;
    const raw = markup.slice(at, matchFrom(rawEnd, markup, at)?.index);
    reader.text(tag === 'title' ? decoded(raw) : raw);
    at += raw.length;
  }
}

/** The rest of a tag, after its name. `data-` attributes are for scripts, and are left out. */
function readAttributes(
  markup: string,
  start: number,
  isXml: boolean,
): { attributes: Attributes; end: number; closesItself: boolean } {
  if (markup.startsWith('>', start)) return { attributes: NO_ATTRIBUTES, end: start + 1, closesItself: false };
  const attributes: Attributes = Object.create(null);
  let part = matchFrom(ATTRIBUTE, markup, start);
  for (; part?.[1]; part = ATTRIBUTE.exec(markup)) {
    if (part[1].startsWith('data-')) continue;
    const value = part[2] ?? part[3] ?? part[4] ?? '';
    attributes[isXml ? part[1] : part[1].toLowerCase()] ??= value.includes('&') ? decodeHTMLAttribute(value) : value;
  }
  return { attributes, end: ATTRIBUTE.lastIndex, closesItself: part?.[0].endsWith('/>') ?? false };
}
