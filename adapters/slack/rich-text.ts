import type { types } from '@slack/bolt';
import type { List, Nodes, RootContent, Table } from 'mdast';
import { tableAsText } from '../../src/chat/tables.ts';
import { markdownTree } from '../../src/reports/markdown-tree.ts';

type Span = types.RichTextText | types.RichTextLink;
type Style = { bold?: true; italic?: true; strike?: true; code?: true };
type Part = types.RichTextBlockElement;

const TABLE = { rows: 100, columns: 20 };
const LINKABLE = /^(https?:\/\/|mailto:)\S{1,2900}$/i;
const DEEPEST_INDENT = 6;

/**
 * Markdown as blocks, with at most so many real `tables`. Slack reads no markup in rich text, so nothing in it can ping
 * anyone or needs escaping.
 */
export function richText(markdown: string, { tables }: { tables: number }): types.KnownBlock[] {
  let tablesLeft = tables;

  function blocksOf(node: RootContent): types.KnownBlock[] {
    if (node.type === 'thematicBreak') return [{ type: 'divider' }];
    if (node.type === 'table') {
      const fits = node.children.length <= TABLE.rows && (node.align?.length ?? 0) <= TABLE.columns;
      return fits && tablesLeft-- > 0 ? [tableOf(node)] : richText(tableAsText(node, markdown), { tables: 0 });
    }
    const elements = partsOf(node, 0).filter((part) => part.elements.length > 0);
    return elements.length > 0 ? [{ type: 'rich_text', elements }] : [];
  }

  function partsOf(node: RootContent, indent: number): Part[] {
    if (node.type === 'list') return listOf(node, indent);
    if (node.type === 'code') return [{ type: 'rich_text_preformatted', elements: text(node.value) }];
    return [{ type: node.type === 'blockquote' ? 'rich_text_quote' : 'rich_text_section', elements: spansOf(node) }];
  }

  /** Slack's lists do not nest: they follow each other, each with an indent and the number to go on from. */
  function listOf({ children, ordered, start }: List, indent: number): Part[] {
    const parts: Part[] = [];
    let open: types.RichTextList | undefined;
    for (const [index, { checked, children: blocks }] of children.entries()) {
      const [first, rest] = blocks[0]?.type === 'paragraph' ? [spansOf(blocks[0]), blocks.slice(1)] : [[], blocks];
      if (!open) {
        const offset = Math.max(0, (start ?? 1) - 1 + index);
        const style = ordered ? ({ style: 'ordered', offset } as const) : ({ style: 'bullet' } as const);
        open = { type: 'rich_text_list', ...style, indent: Math.min(indent, DEEPEST_INDENT), elements: [] };
        parts.push(open);
      }
      const box = typeof checked === 'boolean' ? text(checked ? '☑ ' : '☐ ') : [];
      open.elements.push(section([...box, ...first]));
      parts.push(...rest.flatMap((block) => partsOf(block, indent + 1)));
      if (rest.length > 0) open = undefined;
    }
    return parts;
  }

  function tableOf({ children: rows, align }: Table): types.TableBlock {
    const columns = align ?? [];
    return {
      type: 'table',
      column_settings: columns.map((side) => ({ align: side ?? 'left', is_wrapped: true })),
      rows: rows.map(({ children: cells }, row) =>
        columns.map((_, column) => {
          const cell = cells[column];
          return { type: 'rich_text', elements: [section(cell ? spansOf(cell, row ? {} : { bold: true }) : [])] };
        }),
      ),
    };
  }

  function spansOf(node: Nodes, style: Style = {}): Span[] {
    const inside = (more?: Style): Span[] =>
      'children' in node ? node.children.flatMap((child) => spansOf(child, { ...style, ...more })) : [];
    switch (node.type) {
      case 'text':
        return text(node.value, style);
      case 'html':
        return text(/^<br\s*\/?>$/i.test(node.value) ? '\n' : node.value, style);
      case 'break':
        return text('\n');
      case 'inlineCode':
      case 'code':
        return text(node.value, { ...style, code: true });
      case 'heading':
      case 'strong':
        return inside({ bold: true });
      case 'emphasis':
        return inside({ italic: true });
      case 'delete':
        return inside({ strike: true });
      case 'link':
        return link(node.url, inside(), style);
      case 'image':
        return link(node.url, text(node.alt ?? '', style), style);
      case 'paragraph':
      case 'tableCell':
        return inside();
      case 'list':
        return stacked(
          node.children.map((item, index) => [
            ...text(node.ordered ? `${(node.start ?? 1) + index}. ` : '• '),
            ...spansOf(item),
          ]),
        );
      case 'blockquote':
      case 'listItem':
        return stacked(node.children.map((child) => spansOf(child)));
      default:
        return text(markdown.slice(node.position?.start.offset, node.position?.end.offset), style);
    }
  }

  return markdownTree(markdown).children.flatMap(blocksOf);
}

/** Slack refuses an empty text. */
function text(words: string, style: Style = {}): Span[] {
  return words ? [{ type: 'text', text: words, ...styled(style) }] : [];
}

function link(url: string, label: Span[], style: Style): Span[] {
  const address = url.replace(/\s/g, encodeURIComponent);
  if (!LINKABLE.test(address)) return label;
  const words = label.map((span) => span.text).join('');
  return [{ type: 'link', url: address, text: words.replace(/\s+/g, ' ').trim() || address, ...styled(style) }];
}

function styled(style: Style): { style?: Style } {
  return Object.keys(style).length > 0 ? { style } : {};
}

function section(spans: Span[]): types.RichTextSection {
  return { type: 'rich_text_section', elements: spans.length > 0 ? spans : text(' ') };
}

function stacked(rows: Span[][]): Span[] {
  return rows.flatMap((row, index) => (index > 0 ? [...text('\n'), ...row] : row));
}
