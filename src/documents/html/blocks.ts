import { fenced, heading, oneLine, pipeTable, squeeze } from '../markdown.ts';
import { type Element, find, textOf } from '../tree.ts';
import { holdsData, tableRows } from './table.ts';

export interface Block {
  kind: 'paragraph' | 'heading' | 'item' | 'table' | 'code';
  markdown: string;
  element: Element;
  /** In UTF-8 bytes, which weigh a Chinese sentence and its English twin more evenly than words or characters do. */
  size: number;
  /** The share of the text that is inside links or buttons. */
  linked: number;
  emphasised: number;
  links: { text: string; href: string }[];
}

const BLOCK_TAGS = new Set(
  `address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption figure footer form
   h1 h2 h3 h4 h5 h6 header hr legend li main menu nav noscript ol p pre section summary table td th tr ul`.split(
    /\s+/,
  ),
);
const EMPHASIS_TAGS = new Set(['em', 'i', 'small']);
const INVISIBLE_CHARACTERS = /[\u00ad\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu;

/** Text being gathered into a block. */
interface Run extends Pick<Block, 'links'> {
  text: string;
  linked: number;
  emphasised: number;
}

/** What the elements around a node make of its text. */
interface Setting {
  block: Element;
  /** Inside a heading or a table's cell, where nothing starts a new block. */
  oneLine?: boolean;
  link?: boolean;
  emphasis?: boolean;
  list?: { next?: number; indent: string };
}

const emptyRun = (): Run => ({ text: '', linked: 0, emphasised: 0, links: [] });

const openingText = (node: Element | string = ''): string =>
  typeof node === 'string' ? node : openingText(node.children[0]);

function codeOf(node: Element | string): string {
  if (typeof node === 'string') return node;
  const code = node.tag === 'button' ? '' : node.children.map(codeOf).join('');
  return (node.tag === 'br' || node.tag === 'div') && !code.endsWith('\n') ? `${code}\n` : code;
}

function languageOf(pre: Element): string | undefined {
  const classes = [pre, ...find(pre, 'code')].map(({ attributes }) => attributes.class).join(' ');
  return classes.match(/\blang(?:uage)?-([\w+#]+)/)?.[1];
}

/** A heading that was never closed swallows the paragraphs after it. */
const isHeading = (element: Element): boolean =>
  /^h[1-6]$/.test(element.tag) && find(element, 'p', 'ul', 'table').length < 2;

/** Cuts a page into paragraphs, headings, list items, tables and code, in reading order. */
export function toBlocks(root: Element): Block[] {
  const blocks: Block[] = [];
  let run = emptyRun();
  let bullet = '';

  function flush(element: Element, kind: Block['kind'] = 'paragraph', render?: (text: string) => string): void {
    if (!run.text) return;
    const { links, linked, emphasised } = run;
    const visible = run.text.replace(INVISIBLE_CHARACTERS, '');
    const text = visible.includes('\n')
      ? visible.split('\n').map(oneLine).filter(Boolean).join('\n')
      : oneLine(visible);
    run = emptyRun();
    if (!text) return;
    const isItem = bullet && kind === 'paragraph';
    blocks.push({
      kind: isItem ? 'item' : kind,
      markdown: isItem ? bullet + oneLine(text) : (render?.(text) ?? text),
      element,
      size: Buffer.byteLength(text),
      linked: Math.min(1, linked / text.length),
      emphasised: Math.min(1, emphasised / text.length),
      links,
    });
    bullet = '';
  }

  function write(raw: string, setting: Setting): void {
    const text = squeeze(raw);
    if (text === ' ' && !run.text) return;
    run.text += text;
    if (text === ' ') return;
    if (setting.link) run.linked += text.length;
    if (setting.emphasis) run.emphasised += text.length;
  }

  function visitChildren({ children }: Element, setting: Setting): void {
    let afterBreak = false;
    for (const child of children) {
      if (typeof child === 'string') write(child, setting);
      else if (child.tag !== 'br') visit(child, setting);
      else if (afterBreak && !setting.oneLine) flush(setting.block);
      else run.text += '\n';
      afterBreak = typeof child === 'string' ? afterBreak && !child.trim() : child.tag === 'br';
    }
  }

  function visitInline(element: Element, setting: Setting): void {
    const { tag, attributes, parent } = element;
    const link = tag === 'a' && attributes.href !== undefined;
    if (link && !setting.link) run.links.push({ text: oneLine(textOf(element)), href: attributes.href ?? '' });
    // Without a mark, 10<sup>6</sup> would read as 106.
    if (tag === 'sup' && /^[-−+]?\d/.test(openingText(element))) run.text += '^';
    const apart = BLOCK_TAGS.has(tag) || tag === 'label';
    if (apart) run.text += ' ';
    const emphasis = EMPHASIS_TAGS.has(tag);
    visitChildren(element, link ? { ...setting, link } : emphasis ? { ...setting, emphasis } : setting);
    if (apart || (parent === setting.block && isRowOfLabels(parent))) run.text += ' ';
  }

  function visitTable(table: Element, setting: Setting): void {
    for (const caption of find(table, 'caption')) visit(caption, setting);
    let all = '';
    const rows = tableRows(table, (cell) => {
      run.text = '';
      visitChildren(cell, { ...setting, block: cell, oneLine: true });
      all += ` ${run.text}`;
      return run.text.replace(INVISIBLE_CHARACTERS, '').trim();
    });
    run.text = all;
    flush(table, 'table', () => pipeTable(rows));
  }

  function visitCode(pre: Element): void {
    const code = codeOf(pre).replace(INVISIBLE_CHARACTERS, '');
    run.text = code;
    flush(pre, 'code', () => fenced(code, languageOf(pre)));
  }

  function visitHeading(element: Element, setting: Setting): void {
    visitChildren(element, { ...setting, oneLine: true });
    flush(element, 'heading', (text) => heading(Number(element.tag[1]), text.replace(/ ?¶$| #$/, '')));
  }

  function visitContainer(element: Element, setting: Setting): void {
    const { tag, attributes } = element;
    const { list } = setting;
    if (tag === 'ul' || tag === 'ol') {
      const next = tag === 'ol' ? Number(attributes.start) || 1 : undefined;
      setting.list = { next, indent: list ? `${list.indent}  ` : '' };
    }
    if (tag === 'li') bullet = `${list?.indent ?? ''}${list?.next === undefined ? '-' : `${list.next++}.`} `;
    visitChildren(element, setting);
    flush(element);
    if (tag === 'li') bullet = '';
  }

  function visitBlock(element: Element, outer: Setting): void {
    flush(outer.block);
    const setting = { ...outer, block: element };
    if (element.tag === 'table' && holdsData(element)) visitTable(element, setting);
    else if (element.tag === 'pre') visitCode(element);
    else if (isHeading(element)) visitHeading(element, setting);
    else visitContainer(element, setting);
  }

  function visit(element: Element, setting: Setting): void {
    if (setting.oneLine || !BLOCK_TAGS.has(element.tag)) visitInline(element, setting);
    else visitBlock(element, setting);
  }

  visitChildren(root, { block: root });
  flush(root);
  return blocks;
}

/** Spans side by side with no text between them are set apart by style: "Weight" and "2 kg", not "Weight2 kg". */
function isRowOfLabels({ tag, children }: Element): boolean {
  return tag !== 'p' && children.length < 10 && children.every((child) => typeof child !== 'string');
}
