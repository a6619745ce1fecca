import { posix } from 'node:path';
import { strFromU8, strToU8, type Unzipped, unzipSync, zipSync } from 'fflate';
import { oneLine } from '../markdown.ts';
import { type Element, find, parseTree, textOf } from '../tree.ts';
import { TOO_MUCH_MEMORY, Unreadable } from '../unreadable.ts';
import { isXml } from './directory.ts';

const MAX_TEXT_BYTES = 20e6;

/** The XML files inside an Office file, by path. */
export type Parts = Unzipped;

export const unpack = (bytes: Uint8Array): Parts => unzipSync(bytes, { filter: ({ name }) => isXml(name) });

/** A very long string lies outside the heap and its limit, and could end the process rather than the thread. */
function textIn(part: Uint8Array = new Uint8Array()): string {
  if (part.length > MAX_TEXT_BYTES) throw new Unreadable(TOO_MUCH_MEMORY);
  return strFromU8(part);
}

/** An archive with some parts edited. Libraries get it in place of the original, whose stated sizes might be false. */
export function repack(parts: Parts, paths: RegExp, edit: (xml: string) => string): Buffer {
  const edited = Object.entries(parts).map(([path, part]) => [
    path,
    paths.test(path) ? strToU8(edit(strFromU8(part))) : part,
  ]);
  return Buffer.from(zipSync(Object.fromEntries(edited), { level: 0 }));
}

/** A part that is missing reads as empty. */
export const xmlOf = (parts: Parts, path: string): Element => parseTree(textIn(parts[path]), { xmlMode: true })[0];

export const titleOf = (parts: Parts): string =>
  oneLine(find(xmlOf(parts, 'docProps/core.xml'), 'dc:title').map(textOf).join(' '));

/** The parts that a part refers to. */
export function relations(parts: Parts, path: string): { id?: string; type?: string; path: string }[] {
  const { dir, base } = posix.parse(path);
  return find(xmlOf(parts, `${dir}/_rels/${base}.rels`), 'Relationship').map(({ attributes }) => ({
    id: attributes.Id,
    type: attributes.Type?.split('/').at(-1),
    path: posix.resolve('/', dir, attributes.Target ?? '').slice(1),
  }));
}
