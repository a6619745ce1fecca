import type { Document } from '../document.ts';
import { joinBlocks, oneLine } from '../markdown.ts';
import { parseTree, textOf } from '../tree.ts';
import { type Block, toBlocks } from './blocks.ts';
import { dropHidden, isHidden } from './hidden.ts';
import { mainContent } from './main-content.ts';
import { readMetadata } from './metadata.ts';
import type { Page } from './totals.ts';

export function parsePage(html: string, url?: string): Page {
  const elements = parseTree(html, { seals: isHidden });
  const metadata = readMetadata(elements, url);
  dropHidden(elements);
  return { ...metadata, elements, blocks: toBlocks(elements[0]) };
}

const resolve = (href: string, base?: string): string | undefined => URL.parse(href, base)?.href;

function linksOf(blocks: Block[], base?: string): Document['links'] {
  const texts = new Map<string, string>();
  for (const link of blocks.flatMap((block) => block.links)) {
    const { href = '' } = link.attributes;
    const text = oneLine(textOf(link));
    const url = href.startsWith('#') ? undefined : resolve(href, base);
    if (text && url && /^https?:/.test(url) && !texts.has(url)) texts.set(url, text);
  }
  return [...texts].map(([url, text]) => ({ text, url }));
}

export function readHtml(html: string, url?: string): Document {
  const page = parsePage(html, url);
  const blocks = mainContent(page);
  const headline = page.blocks.find(({ element, kind }) => kind === 'heading' && element.tag === 'h1');
  return {
    // A slice would keep the whole of the markup in memory for as long as the title is kept.
    title: structuredClone(page.title ?? headline?.markdown.slice(2) ?? ''),
    text: joinBlocks(blocks.map((block) => block.markdown)),
    published: page.published,
    links: linksOf(blocks, resolve(page.base ?? '', url) ?? url),
  };
}
