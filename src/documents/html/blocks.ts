import { fenced, heading, oneLine, pipeTable, squeeze } from '../markdown.ts';
import { type Element, find } from '../tree.ts';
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
  links: Element[];
}

const BLOCK_TAGS = new Set(
  `address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption figure footer form
   h1 h2 h3 h4 h5 h6 header hr legend li main menu nav noscript ol p pre section summary table td th tr ul`.split(
    /\s+/,
  ),
);
const HEADING_TAGS = new Set(['h1', 'h2', 'h3', 'h4', 'h5', 'h6']);
const EMPHASIS_TAGS = new Set(['em', 'i', 'small']);
const INVISIBLE_CHARACTERS = /[\u00ad\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu;

/** The blocks so far, and the text being gathered into the next. */
interface Run extends Pick<Block, 'links'> {
  blocks: Block[];
  bullet: string;
  text: string;
  linked: number;
  emphasised: number;
}

/** What the elements around a node make of its text. */
interface Setting {
  block: Element;
  /** Inside a heading or a table's cell, where nothing starts a new block. */
  oneLine: boolean;
  link: boolean;
  emphasis: boolean;
  list: { next: number | undefined; indent: string } | undefined;
}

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
  HEADING_TAGS.has(element.tag) && find(element, 'p', 'ul', 'table').length < 2;

/** Cuts a page into paragraphs, headings, list items, tables and code, in reading order. */
export function toBlocks(root: Element): Block[] {
  // The steps are no closures, because the engine discards a closure's compiled code at each full collection.
  const run: Run = { blocks: [], bullet: '', text: '', linked: 0, emphasised: 0, links: [] };
  visitChildren(run, root, { block: root, oneLine: false, link: false, emphasis: false, list: undefined });
  flush(run, root);
  return run.blocks;
}

function flush(run: Run, element: Element, kind: Block['kind'] = 'paragraph', render?: (text: string) => string): void {
  if (!run.text) return;
  const { links, linked, emphasised, bullet } = run;
  const visible = run.text.replace(INVISIBLE_CHARACTERS, '');
  const text = visible.includes('\n') ? visible.split('\n').map(oneLine).filter(Boolean).join('\n') : oneLine(visible);
  run.text = '';
  run.links = [];
  run.linked = run.emphasised = 0;
  if (!text) return;
  const isItem = bullet && kind === 'paragraph';
  run.blocks.push({
    kind: isItem ? 'item' : kind,
    markdown: isItem ? bullet + oneLine(text) : (render?.(text) ?? text),
    element,
    size: Buffer.byteLength(text),
    linked: Math.min(1, linked / text.length),
    emphasised: Math.min(1, emphasised / text.length),
    links,
  });
  run.bullet = '';
}

function write(run: Run, raw: string, setting: Setting): void {
  if (!raw.trim()) {
    if (run.text) run.text += ' ';
    return;
  }
  const text = squeeze(raw);
  run.text += text;
  if (setting.link) run.linked += text.length;
  if (setting.emphasis) run.emphasised += text.length;
}

function visitChildren(run: Run, { children }: Element, setting: Setting): void {
  let afterBreak = false;
  for (const child of children) {
    if (typeof child === 'string') write(run, child, setting);
    else if (child.tag !== 'br') visit(run, child, setting);
    else if (afterBreak && !setting.oneLine) flush(run, setting.block);
    else run.text += '\n';
    afterBreak = typeof child === 'string' ? afterBreak && !child.trim() : child.tag === 'br';
  }
}

function visit(run: Run, element: Element, setting: Setting): void {
  if (setting.oneLine || !BLOCK_TAGS.has(element.tag)) visitInline(run, element, setting);
  else visitBlock(run, element, setting);
}

function visitBlock(run: Run, element: Element, outer: Setting): void {
  flush(run, outer.block);
  const { tag } = element;
  const setting = { ...outer, block: element };
  if (tag === 'table' && holdsData(element)) visitTable(run, element, setting);
  else if (tag === 'pre') visitCode(run, element);
  else if (isHeading(element)) visitHeading(run, element, setting);
  else {
    if (tag === 'ul' || tag === 'ol') setting.list = listOf(element, outer);
    if (tag === 'li') run.bullet = nextBullet(outer);
    visitChildren(run, element, setting);
    flush(run, element);
    if (tag === 'li') run.bullet = '';
  }
}

function visitInline(run: Run, element: Element, outer: Setting): void {
  const { tag, attributes, parent } = element;
  const link = tag === 'a' && attributes.href !== undefined;
  if (link && !outer.link) run.links.push(element);
  // Without a mark, 10<sup>6</sup> would read as 106.
  if (tag === 'sup' && /^[-−+]?\d/.test(openingText(element))) run.text += '^';
  const apart = BLOCK_TAGS.has(tag) || tag === 'label';
  if (apart) run.text += ' ';
  const emphasis = EMPHASIS_TAGS.has(tag);
  visitChildren(run, element, link ? { ...outer, link } : emphasis ? { ...outer, emphasis } : outer);
  if (apart || (parent === outer.block && isRowOfLabels(parent))) run.text += ' ';
}

function listOf({ tag, attributes }: Element, { list }: Setting): Setting['list'] {
  return { next: tag === 'ol' ? Number(attributes.start) || 1 : undefined, indent: list ? `${list.indent}  ` : '' };
}

function nextBullet({ list }: Setting): string {
  return `${list?.indent ?? ''}${list?.next === undefined ? '-' : `${list.next++}.`} `;
}

function visitTable(run: Run, table: Element, setting: Setting): void {
  for (const caption of find(table, 'caption')) visit(run, caption, setting);
  let all = '';
  const rows = tableRows(table, (cell) => {
    run.text = '';
    visitChildren(run, cell, { ...setting, block: cell, oneLine: true });
    all += ` ${run.text}`;
    return run.text.replace(INVISIBLE_CHARACTERS, '').trim();
  });
  run.text = all;
  flush(run, table, 'table', () => pipeTable(rows));
}

function visitCode(run: Run, pre: Element): void {
  const code = codeOf(pre).replace(INVISIBLE_CHARACTERS, '');
  run.text = code;
  flush(run, pre, 'code', () => fenced(code, languageOf(pre)));
}

function visitHeading(run: Run, element: Element, setting: Setting): void {
  visitChildren(run, element, { ...setting, oneLine: true });
  flush(run, element, 'heading', (text) => heading(Number(element.tag[1]), text.replace(/ ?¶$| #$/, '')));
}

/** Spans side by side with no text between them are set apart by style: "Weight" and "2 kg", not "Weight2 kg". */
function isRowOfLabels({ tag, children }: Element): boolean {
  return tag !== 'p' && children.length < 10 && children.every((child) => typeof child !== 'string');
}
