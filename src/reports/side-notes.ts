import type { FootnoteDefinition, Nodes, Root, RootContent } from 'mdast';
import { wordsIn } from './markdown-tree.ts';
import type { DraftRules } from './parse-inline.ts';
import { isCited, namesSource } from './source-lists.ts';

/**
 * Takes the footnotes out of a draft, and returns those that hold a remark, as paragraphs for its end. Numbers are for
 * sources, so a remark is lettered, there and where the text points to it.
 */
export function takeSideNotes(root: Root, rules: DraftRules): RootContent[] {
  // The writer of a research report is asked for no remarks, so a note that cites nothing is its way to name a source.
  const isRemark = (text: string): boolean => !namesSource(text, rules) && (!!rules.kind || isCited(text));
  const notes = takeDefinitions(root).filter((note) => !rules.cites || isRemark(wordsIn(note)));
  const marks = new Map(notes.map(({ identifier }, at) => [identifier, `[${lettersFor(at)}]`]));
  for (const node of [root, ...notes]) pointTo(marks, node);
  return notes.flatMap(({ identifier, children }): RootContent[] => {
    const [first, ...rest] = children;
    const mark = { type: 'text', value: `${marks.get(identifier)} ` } as const;
    if (first?.type !== 'paragraph') return [{ type: 'paragraph', children: [mark] }, ...children];
    return [{ ...first, children: [mark, ...first.children] }, ...rest];
  });
}

function lettersFor(index: number): string {
  return (index >= 26 ? lettersFor(Math.floor(index / 26) - 1) : '') + String.fromCharCode(97 + (index % 26));
}

function takeDefinitions(parent: { children: RootContent[] }): FootnoteDefinition[] {
  const found = parent.children.flatMap((node) => [
    ...(node.type === 'footnoteDefinition' ? [node] : []),
    ...('children' in node ? takeDefinitions(node) : []),
  ]);
  parent.children = parent.children.filter(({ type }) => type !== 'footnoteDefinition');
  return found;
}

function pointTo(marks: Map<string, string>, parent: Nodes): void {
  if (!('children' in parent)) return;
  for (const [at, node] of parent.children.entries()) {
    const mark = node.type === 'footnoteReference' && marks.get(node.identifier);
    pointTo(marks, node);
    if (!mark) continue;
    // After the full stop, the mark would begin the next sentence.
    const before = parent.children[at - 1];
    const stop = (before?.type === 'text' && /[.!?。！？]$/.exec(before.value)?.[0]) || '';
    if (before?.type === 'text') before.value = before.value.slice(0, before.value.length - stop.length).trimEnd();
    parent.children[at] = { type: 'text', value: ` ${mark}${stop}` };
  }
}
