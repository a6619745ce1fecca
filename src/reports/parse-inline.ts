import { unescape as decodePath } from 'node:querystring';
import type { Image as ImageNode, PhrasingContent } from 'mdast';
import { splitSentences } from '../evidence/sentences.ts';
import { imageLabel } from './picture.ts';
import { type Citation, type Image, plainText, type Sentence, type Span } from './report.ts';

export interface DraftRules {
  /** Whether `[3]` is a citation. In an answer that had no passages, it is only text. */
  cites: boolean;
  /** A model may repeat an address that it was given, but never make one up. */
  mayLink(url: string): boolean;
  /** Whether `name[index]` is code that lacks its backticks, and not a word with a mark. */
  isSubscript?(name: string, index: number): boolean;
  /** Whether these words come from what the asker sent, and so are no source that the model thought up. */
  isGiven?(text: string): boolean;
  /** What the agent writes keeps its rules, and in a document its images. A research report is laid out by code. */
  kind?: 'answer' | 'document';
}

/** `[3]`, `[3, 4]`, `[3-5]`, `[^3]`, and gpt-oss's own `【3†L6-L10】`, with the space or comma that leads up to it. */
const MARK =
  /(?:(?<=[\]】]),)?[^\S\n]?(?:\[\^?(\d{1,3}(?:\s?[,;–‑-]\s?\d{1,3})*)(?:†[^\]]{0,40})?\]|【([^】]{0,80})】)/g;

/** `([3])` and `(source: [3])`, which would leave their brackets behind. */
const IN_BRACKETS = /\((?:(?:see|sources?):?\s)?((?:[[【]\d{1,3}[\]】],?\s?){1,9})\)/gi;

const ADDRESS = /(?:https?:\/\/|\bwww\.)[^\s"'<>]+/gi;
const REMOVED = '(link removed)';

const SUBSCRIPT = /((?<![\p{L}\w])[a-z_]\w{0,60}(?:\[\d{1,3}\])+)/iu;

/** A line break that leads into a lower-case word, or that follows no mark, colon or stop and leads into no bullet. */
const WRAP = /\n(?=\p{Ll}|\[\d)|(?<![\]】:：.!?。！？])\n(?![•·])/gu;
const BETWEEN_IDEOGRAPHS =
  /(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}、，])\n(?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/gu;

/** A line break that was asked for, which `unwrap` passes over. */
const HARD_BREAK = '\u2028';

/** Some models wrap their lines. Half a sentence would then go unchecked, and the other half would lack its subject. */
function unwrap(text: string): string {
  return text.replace(BETWEEN_IDEOGRAPHS, '').replace(WRAP, ' ');
}

export function toSentences(nodes: PhrasingContent[], rules: DraftRules): Sentence[] {
  const written = toSpans(nodes, rules);
  // Lines with no mark among them may be a signature, an address or a verse.
  const isProse = rules.cites && written.some(({ code, text }) => !code && text.search(MARK) >= 0);
  const spans = written.map((span) => ({
    ...span,
    text: (isProse ? unwrap(span.text) : span.text).replaceAll(HARD_BREAK, '\n'),
  }));
  // The splitter must see code as one word, and a stop inside it as no stop.
  const text = spans.map((span) => (span.code || span.url ? 'X'.repeat(span.text.length) : span.text)).join('');
  const sentences: Sentence[] = [];
  let start = 0;
  for (const piece of text.split('\n').flatMap((line) => splitSentences(line))) {
    let end = text.indexOf(piece, start) + piece.length;
    // A sentence keeps the space after it, so that sentences join up again in any script.
    while (/\s/.test(text[end] ?? '')) end++;
    const sentence = takeCitations(slice(spans, start, end), rules);
    if (plainText(sentence.spans).trim()) sentences.push(sentence);
    else sentences.at(-1)?.citations.push(...sentence.citations);
    start = end;
  }
  return sentences;
}

/** The whole of a heading or a table cell, undivided. */
export function toPhrase(nodes: PhrasingContent[], rules: DraftRules): Sentence {
  return takeCitations(toSpans(nodes, rules), rules);
}

function toSpans(nodes: PhrasingContent[], rules: DraftRules): Span[] {
  const spans: Span[] = [];
  for (const span of nodes.flatMap((node) => flatten(node, {}, rules))) {
    const last = spans.at(-1);
    if (last && sameStyle(last, span)) last.text += span.text;
    else spans.push(span);
  }
  return spans;
}

function sameStyle(a: Span, b: Span): boolean {
  return a.bold === b.bold && a.italic === b.italic && a.code === b.code && a.url === b.url;
}

function flatten(node: PhrasingContent, style: Omit<Span, 'text'>, rules: DraftRules): Span[] {
  const inside = (more: Omit<Span, 'text'> = {}): Span[] =>
    'children' in node ? node.children.flatMap((child) => flatten(child, { ...style, ...more }, rules)) : [];
  const text = (value: string): Span[] => [{ ...style, text: value }];

  switch (node.type) {
    case 'text':
      return rules.cites ? withSubscripts(node.value, style, rules) : text(node.value);
    case 'html':
      return text(/^<br ?\/?>$/i.test(node.value) ? ' ' : withoutInvented(node.value, rules));
    case 'image': {
      const image = toImage(node, rules);
      if (image) return text(imageLabel(image));
      const children = [{ type: 'text', value: withoutInvented(node.alt || node.url, rules) } as const];
      return node.url.startsWith('data:') && !node.alt
        ? []
        : flatten({ type: 'link', url: node.url, children }, style, rules);
    }
    case 'imageReference':
      return text(withoutInvented(node.alt ?? '', rules));
    case 'break':
      return text(HARD_BREAK);
    case 'inlineCode':
      return [{ ...style, code: true, text: node.value }];
    case 'strong':
      return inside({ bold: true });
    case 'emphasis':
      return inside({ italic: true });
    case 'delete':
      return [...text('~~'), ...inside(), ...text('~~')];
    case 'footnoteReference':
    case 'linkReference':
      return /^\d+$/.test(node.identifier) ? text(`[${node.identifier}]`) : inside();
    case 'link': {
      const label = plainText(inside());
      if (/^\d{1,3}$/.test(label)) return text(`[${label}]`);
      if (/^https?:/.test(node.url) && rules.mayLink(node.url)) return inside({ url: node.url });
      return /https?:\/\/|^www\./i.test(label) ? text(REMOVED) : inside();
    }
    default:
      return inside();
  }
}

/** Only a file's name is kept, so that no image is ever loaded from an address. */
export function toImage({ url, alt }: ImageNode, rules: DraftRules): Image | undefined {
  const name = /^(?!https?:|data:|\/\/)(?:.*[/:\\])?([^/:\\]+\.(?:png|jpe?g|gif|svg|webp))$/i.exec(
    decodePath(url),
  )?.[1];
  return name ? { type: 'image', name, alt: withoutInvented(alt ?? '', rules) } : undefined;
}

function withoutInvented(text: string, { mayLink }: DraftRules): string {
  return text.replace(ADDRESS, (url) => (mayLink(url) ? url : REMOVED));
}

function withSubscripts(text: string, style: Omit<Span, 'text'>, { isSubscript }: DraftRules): Span[] {
  return text.split(SUBSCRIPT).map((part, at) => {
    const [name = '', index = ''] = part.split('[');
    const isCode = at % 2 === 1 && isSubscript?.(name, Number.parseInt(index, 10));
    return { ...style, ...(isCode && { code: true }), text: part };
  });
}

function slice(spans: Span[], start: number, end: number): Span[] {
  let offset = 0;
  return spans.flatMap((span) => {
    const text = span.text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += span.text.length;
    return text ? [{ ...span, text }] : [];
  });
}

function takeCitations(spans: Span[], { cites }: DraftRules): Sentence {
  const numbers = new Set<number>();
  function take(mark: string, square: string | undefined, lenticular: string | undefined): string {
    // In Chinese and Japanese, 【…】 is also ordinary punctuation.
    if (square === undefined ? !/^\d+(?:\s?[,–‑-]\s?\d+)*$|†/.test(lenticular ?? '') : !cites) return mark;
    if (cites) for (const number of numbersIn(square ?? lenticular?.split('†')[0] ?? '')) numbers.add(number);
    return '';
  }
  const bare = spans.map((span) =>
    span.code ? span : { ...span, text: span.text.replace(IN_BRACKETS, cites ? '$1' : '$&').replace(MARK, take) },
  );
  const citations: Citation[] = [...numbers].map((source) => ({ source }));
  return { spans: bare.filter((span) => span.text), citations };
}

function numbersIn(list: string): number[] {
  return [...list.matchAll(/(\d+)(?:\s?[–‑-]\s?(\d+))?/g)].flatMap(([, first, last = first]) =>
    Array.from({ length: Math.max(1, Number(last) - Number(first) + 1) }, (_, step) => Number(first) + step),
  );
}
