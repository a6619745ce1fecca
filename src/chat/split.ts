import type { RootContent } from 'mdast';
import { markdownTree } from '../reports/markdown-tree.ts';
import type { Limits } from './adapter.ts';
import { tableAsText } from './tables.ts';

type Room = Pick<Limits, 'messageLength' | 'messageBlocks' | 'tables'>;

/** From the most natural place to cut to the least. */
const BREAKS = [/\n\n/g, /\n(?=\S)/g, /\n/g, /[.!?] |[。！？]/g, / /g];

const graphemes = new Intl.Segmenter();

/** Markdown as messages that fit: cut between blocks where possible, with fences and table headers repeated. */
export function splitMessage(markdown: string, room: Room): string[] {
  const messages: { text: string; blocks: number }[] = [];
  for (const piece of markdownTree(markdown).children.flatMap((node) => piecesOf(node, markdown, room))) {
    const last = messages.at(-1);
    if (last && last.blocks < room.messageBlocks && last.text.length + 2 + piece.length <= room.messageLength) {
      last.text += `\n\n${piece}`;
      last.blocks++;
    } else {
      messages.push({ text: piece, blocks: 1 });
    }
  }
  return messages.map(({ text }) => text);
}

function piecesOf(node: RootContent, markdown: string, room: Room): string[] {
  if (node.type === 'table' && !room.tables) return splitMessage(tableAsText(node, markdown), room);
  const limit = room.messageLength;
  const source = markdown.slice(node.position?.start.offset, node.position?.end.offset);

  if (node.type === 'code') {
    const [, fence = '```'] = /^(`{3,}|~{3,})/.exec(source) ?? [];
    return framed(`${fence}${node.lang ?? ''}\n`, node.value, `\n${fence}`, limit);
  }
  if (source.length <= limit) return [source];
  if (node.type === 'table') {
    const [header, rule, ...rows] = source.split('\n');
    return framed(`${header}\n${rule}\n`, rows.join('\n'), '', limit);
  }
  // Code inside a long list needs its fences reopened too, so such a list is taken apart.
  if (node.type === 'list' && source.includes('```')) {
    return source.split(/^([ \t]*```.*\n[\s\S]*?\n[ \t]*```)$/m).flatMap((part, index) => {
      if (index % 2 === 0) return cut(part.trim(), limit).filter(Boolean);
      const indent = /^[ \t]*/.exec(part)?.[0] ?? '';
      return splitMessage(part.replace(new RegExp(`^${indent}`, 'gm'), ''), room);
    });
  }
  return cut(source, limit);
}

function framed(before: string, body: string, after: string, limit: number): string[] {
  const room = limit - before.length - after.length;
  if (room < limit / 4) return cut(before + body + after, limit);
  return cut(body, room).map((part) => before + part + after);
}

function cut(text: string, limit: number): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > limit) {
    const end = bestBreak(rest, limit);
    parts.push(rest.slice(0, end).replace(/\n$/, ''));
    rest = rest.slice(end);
  }
  return [...parts, rest];
}

function bestBreak(text: string, limit: number): number {
  const head = text.slice(0, limit);
  for (const pattern of BREAKS) {
    const last = [...head.matchAll(pattern)].at(-1);
    if (last && last.index >= limit / 3) return last.index + last[0].length;
  }
  return graphemes.segment(text.slice(0, limit + 2)).containing(limit)?.index || limit;
}
