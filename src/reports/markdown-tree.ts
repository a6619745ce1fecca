import type { Nodes, PhrasingContent, Root, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

// A single tilde means "about" far more often than it strikes something out.
const syntax = gfm({ singleTilde: false });
const mdastExtensions = [gfmFromMarkdown()];

const DEEP_BLOCKS = /^(?:[ \t]{0,8}(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){41}|^[ \t>]{160}[ \t>]*(?:[-+*]|\d+[.)])[ \t]/m;
const MAX_INLINE_DEPTH = 100;
const INLINE_SIGN = /(\n\n)|(\[|(?<![\p{L}\d*_~.,:!?)\]])[*_~]+(?=[^\s*_~]))|\]|(?<=[^\s*_~])[*_~]+/gu;

/** Nesting far past what anyone writes would take seconds or overflow the stack, so its signs are then read as text. */
export function markdownTree(markdown: string): Root {
  const isDeepInline = nestsInline(markdown);
  const disabled = [
    ...(DEEP_BLOCKS.test(markdown) ? ['blockQuote', 'list'] : []),
    ...(isDeepInline ? ['attention', 'labelStartLink', 'labelStartImage', 'labelEnd'] : []),
  ];
  return fromMarkdown(markdown, {
    extensions: [isDeepInline ? {} : syntax, { disable: { null: disabled } }],
    mdastExtensions,
  });
}

function nestsInline(markdown: string): boolean {
  let depth = 0;
  for (const { 0: sign, 1: endsBlock, 2: opens } of markdown.matchAll(INLINE_SIGN)) {
    depth = endsBlock ? 0 : Math.max(0, depth + (opens ? sign.length : -sign.length));
    if (depth > MAX_INLINE_DEPTH) return true;
  }
  return false;
}

/** Models often write a short bold line where a heading was asked for. */
export function asHeading(node: RootContent): { depth: number; children: PhrasingContent[] } | undefined {
  if (node.type === 'heading') return node;
  const [only, ...rest] = node.type === 'paragraph' ? node.children : [];
  if (only?.type !== 'strong' || rest.length > 0) return undefined;
  const isLabel = only.children.every((child) => child.type === 'text' && /^[^\d.!。]{1,60}$/.test(child.value));
  return isLabel ? { depth: 2, children: only.children } : undefined;
}

/** A node without its markup, but with its marks and the addresses that it links to. */
export function wordsIn(node?: Nodes): string {
  if (!node) return '';
  if (node.type === 'footnoteReference' || (node.type === 'linkReference' && /^\d+$/.test(node.identifier)))
    return `[${node.identifier}]`;
  if (node.type === 'inlineCode') return `\`${node.value}\``;
  if (node.type === 'break') return '\n';
  if (!('children' in node)) return 'value' in node ? node.value : '';
  const isInline = ['paragraph', 'heading', 'tableCell', 'strong', 'emphasis', 'link'].includes(node.type);
  const words = node.children.map(wordsIn).join(isInline ? '' : '\n');
  return node.type === 'link' && /^https?:/.test(node.url) ? `${words} ${node.url}` : words;
}
