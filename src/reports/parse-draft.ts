import type { ListItem, PhrasingContent, RootContent, Table } from 'mdast';
import { withoutLatex } from './latex.ts';
import { asHeading, markdownTree } from './markdown-tree.ts';
import { type DraftRules, toImage, toPhrase, toSentences } from './parse-inline.ts';
import { type Block, plainText, type Section } from './report.ts';
import { takeSideNotes } from './side-notes.ts';
import { withoutSourceLists } from './source-lists.ts';

/** A bold line that only a hard break sets apart from its paragraph. */
const LABEL_LINE = /^(\*\*[^*\d.!。\n]{1,60}\*\*) {2,}\n/gm;

export interface Draft {
  title?: string;
  sections: Section[];
}

/** Reads a model's Markdown as data, leaving out any list of sources that it wrote for itself. */
export function parseDraft(markdown: string, rules: DraftRules): Draft {
  const unwrapped = withoutLatex(
    markdown.replace(LABEL_LINE, '$1\n\n').replace(/^\s*```(?:markdown|md)\n([\s\S]*)\n```\s*$/, '$1'),
  );
  const draft: Draft = { sections: [{ depth: 2, blocks: [] }] };
  const tree = markdownTree(unwrapped);
  const notes = takeSideNotes(tree, rules);
  const nodes = withoutIdleRules([
    ...(rules.cites ? withoutSourceLists(tree.children, rules) : tree.children),
    ...notes,
  ]);
  for (const [index, node] of nodes.entries()) {
    // A bold word with nothing after it is the answer.
    const heading = index < nodes.length - 1 || node.type === 'heading' ? asHeading(node) : undefined;
    if (!heading) {
      draft.sections.at(-1)?.blocks.push(...toBlocks(node, rules));
      continue;
    }
    const text = plainText(toPhrase(heading.children, rules).spans).trim();
    if (index === 0 && heading.depth === 1) draft.title = text;
    else draft.sections.push({ heading: text, depth: Math.max(2, heading.depth), blocks: [] });
  }
  draft.sections = draft.sections.filter((section) => section.heading || section.blocks[0]);
  return draft;
}

/** Such as the rule that set off a list of sources, which now parts nothing. */
function withoutIdleRules(nodes: RootContent[]): RootContent[] {
  const shown = nodes.filter(({ type }) => type !== 'definition');
  return shown.filter(({ type }, at) => type !== 'thematicBreak' || (shown[at + 1]?.type ?? type) !== type);
}

function toBlocks(node: RootContent, rules: DraftRules): Block[] {
  const inside = (parent: { children: RootContent[] }): Block[] =>
    parent.children.flatMap((child) => toBlocks(child, rules));

  switch (node.type) {
    case 'paragraph':
    case 'heading':
      return toParagraphs(node.children, rules);
    case 'thematicBreak':
      return rules.kind ? [{ type: 'rule' }] : [];
    case 'html':
      return [{ type: 'paragraph', sentences: toSentences([node], rules) }];
    case 'blockquote':
      return [{ type: 'quote', blocks: inside(node) }];
    case 'list':
      return [{ type: 'list', start: node.start ?? undefined, items: node.children.map(withBox).map(inside) }];
    case 'code':
      return [{ type: 'code', language: node.lang ?? undefined, text: node.value }];
    case 'table':
      return [toTable(node, rules)];
    default:
      return [];
  }
}

/** In a document, an image from the workspace stands by itself, between the words before and after it. */
function toParagraphs(nodes: PhrasingContent[], rules: DraftRules): Block[] {
  const blocks: Block[] = [];
  let words: PhrasingContent[] = [];
  const endParagraph = (): void => {
    const sentences = toSentences(words, rules);
    if (sentences.length > 0) blocks.push({ type: 'paragraph', sentences });
    words = [];
  };
  for (const node of nodes) {
    const image = rules.kind === 'document' && node.type === 'image' && toImage(node, rules);
    if (image) {
      endParagraph();
      blocks.push(image);
    } else words.push(node);
  }
  endParagraph();
  return blocks;
}

function withBox(item: ListItem): ListItem {
  const [first, ...rest] = item.children;
  if (typeof item.checked !== 'boolean' || first?.type !== 'paragraph') return item;
  const box = { type: 'text', value: item.checked ? '☑ ' : '☐ ' } as const;
  return { ...item, children: [{ ...first, children: [box, ...first.children] }, ...rest] };
}

function toTable(table: Table, rules: DraftRules): Block {
  const [head = [], ...body] = table.children.map((row) => row.children.map((cell) => toPhrase(cell.children, rules)));
  for (const [column, { spans }] of head.entries()) {
    const cells = body.map((row) => plainText(row[column]?.spans ?? []));
    const namesPassages =
      rules.cites && column > 0 && /^(?:source|quelle|ref|citation|passage)/i.test(plainText(spans));
    if (!namesPassages || !cells.every((cell) => /^[\d\s,;]*$/.test(cell))) continue;
    for (const [at, row] of body.entries()) {
      const bare = (cells[at]?.match(/\d+/g) ?? []).map((number) => ({ source: Number(number) }));
      row[column] = { spans: [], citations: [...(row[column]?.citations ?? []), ...bare] };
    }
  }
  // A "Source" column holds nothing once its marks are taken out.
  const columns = [...head.keys()].filter(
    (column) =>
      body.some((row) => plainText(row[column]?.spans ?? []).trim()) || !body.some((row) => row[column]?.citations[0]),
  );
  return {
    type: 'table',
    header: columns.map((column) => plainText(head[column]?.spans ?? [])),
    rows: body.map((row) => ({
      cells: columns.map((column) => row[column]?.spans ?? []),
      citations: [...row, ...head].flatMap((cell) => cell.citations),
    })),
  };
}
