import { type Attributes, NO_ATTRIBUTES, scanMarkup } from './markup.ts';
import { Unreadable } from './unreadable.ts';

export interface Element {
  /** Its place in document order. */
  index: number;
  tag: string;
  attributes: Attributes;
  parent: Element | undefined;
  children: (Element | string)[];
}

/** Browsers stop nesting here too. It bounds our recursion, and the search for what an end tag closes. */
const MAX_DEPTH = 512;

const VOID = new Set(
  'area base basefont br col embed frame hr img input keygen link meta param source track wbr'.split(' '),
);
const CONTROLS = 'select input button datalist textarea';

/** For a start tag, the elements that it ends when they are the innermost. */
const ENDS = new Map(
  Object.entries({
    'p h1 h2 h3 h4 h5 h6 address article aside blockquote details div dl fieldset figcaption figure': 'p',
    'footer form header hr main nav ol pre section table ul': 'p',
    [`${CONTROLS} output`]: `${CONTROLS} option optgroup`,
    body: 'head script',
    li: 'li',
    'dd dt': 'dd dt',
    'rt rp': 'rt rp',
    option: 'option',
    optgroup: 'optgroup option',
    'tbody tfoot': 'thead tbody',
    tr: 'tr th td',
    th: 'th',
    td: 'thead th td',
  }).flatMap(([starts, ended]) => starts.split(' ').map((tag) => [tag, ended.split(' ')])),
);

interface Options {
  xmlMode?: boolean;
  /** Whether an element's content must not be lifted out of it. */
  seals?: (element: Element) => boolean;
}

/** Every element in document order, the root first. What lies past `MAX_DEPTH` starts again at the root. */
export function parseTree(markup: string, { xmlMode = false, seals }: Options): [Element, ...Element[]] {
  const root: Element = { index: 0, tag: '', attributes: NO_ATTRIBUTES, parent: undefined, children: [] };
  const elements: [Element, ...Element[]] = [root];
  let current = root;
  /** Of `current` and the elements around it, outermost first. */
  const tags: string[] = [];

  function leave(): void {
    tags.pop();
    current = current.parent ?? root;
  }

  function open(tag: string, attributes: Attributes, closesItself: boolean): void {
    const ended = xmlMode ? undefined : ENDS.get(tag);
    while (ended?.includes(current.tag)) leave();
    if (tags.length === MAX_DEPTH) {
      for (; current !== root; leave())
        if (seals?.(current)) throw new Unreadable('its markup is nested too deeply. Send it as a PDF.');
    }
    const element: Element = { index: elements.length, tag, attributes, parent: current, children: [] };
    current.children.push(element);
    elements.push(element);
    current = element;
    tags.push(tag);
    if (xmlMode ? closesItself : VOID.has(tag) || (closesItself && isForeign(tags))) leave();
  }

  function close(tag: string): void {
    const depth = tags.lastIndexOf(tag);
    if (depth >= 0) while (tags.length > depth) leave();
    else if (!xmlMode && (tag === 'p' || tag === 'br')) {
      // Browsers take these stray end tags for empty elements.
      open(tag, NO_ATTRIBUTES, false);
      if (tag === 'p') leave();
    }
  }

  scanMarkup(markup, xmlMode, { open, close, text: (text) => current.children.push(text) });
  return elements;
}

/** Inside these, `/>` closes an element as it does in XML. */
const isForeign = (tags: string[]): boolean => tags.includes('svg') || tags.includes('math');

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
