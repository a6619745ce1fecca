import { Parser } from 'htmlparser2';
import { Unreadable } from './unreadable.ts';

export interface Element {
  /** Its place in document order. */
  index: number;
  tag: string;
  attributes: Record<string, string>;
  parent: Element | undefined;
  children: (Element | string)[];
}

/** Browsers stop nesting here too. It bounds our recursion, and the parser's work on each tag. */
const MAX_DEPTH = 512;

interface Options {
  xmlMode?: boolean;
  /** Whether an element's content must not be lifted out of it. */
  seals?: (element: Element) => boolean;
}

/** Every element in document order, the root first. What lies past `MAX_DEPTH` starts again at the root. */
export function parseTree(markup: string, { xmlMode, seals }: Options): [Element, ...Element[]] {
  const root: Element = { index: 0, tag: '', attributes: {}, parent: undefined, children: [] };
  const elements: [Element, ...Element[]] = [root];
  let rest = markup;
  while (rest) {
    const chunk = rest;
    const open: Element[] = [];
    const current = (): Element => open.at(-1) ?? root;
    rest = '';
    const parser = new Parser(
      {
        onopentag(tag, attributes) {
          if (rest) return;
          if (open.length === MAX_DEPTH) {
            if (seals && open.some(seals)) throw new Unreadable('its markup is nested too deeply. Send it as a PDF.');
            rest = chunk.slice(parser.startIndex);
            return parser.pause();
          }
          const element: Element = { index: elements.length, tag, attributes, parent: current(), children: [] };
          current().children.push(element);
          elements.push(element);
          open.push(element);
        },
        ontext: (text) => current().children.push(text),
        onclosetag: () => open.pop(),
      },
      { xmlMode },
    );
    parser.end(chunk);
  }
  return elements;
}

export const textOf = (node: Element | string): string =>
  typeof node === 'string' ? node : node.children.map(textOf).join('');

/** The outermost elements below `element` that have one of these tags. */
export function find(element: Element, ...tags: string[]): Element[] {
  const found: Element[] = [];
  const pending = element.children.toReversed();
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node === 'string') continue;
    if (tags.includes(node.tag)) found.push(node);
    else for (const child of node.children.toReversed()) pending.push(child);
  }
  return found;
}
