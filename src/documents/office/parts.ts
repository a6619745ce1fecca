import { strFromU8, strToU8, type Unzipped, unzipSync, zipSync } from 'fflate';
import { oneLine } from '../markdown.ts';
import { type Element, find, parseTree, textOf } from '../tree.ts';
import { Unreadable } from '../unreadable.ts';

const MAX_UNPACKED_MEGABYTES = 200;

/** The XML files inside an Office file, by path. */
export type Parts = Unzipped;

export function unpack(bytes: Uint8Array): Parts {
  let total = 0;
  return unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (!/\.(?:xml|rels)$/.test(name)) return false;
      total += Math.max(size, originalSize);
      if (total <= MAX_UNPACKED_MEGABYTES * 2 ** 20) return true;
      throw new Unreadable(`it unpacks to more than ${MAX_UNPACKED_MEGABYTES} MB. Send the part that matters.`);
    },
  });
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
export const xmlOf = (parts: Parts, path: string): Element =>
  parseTree(strFromU8(parts[path] ?? new Uint8Array()), { xmlMode: true })[0];

export const titleOf = (parts: Parts): string =>
  oneLine(find(xmlOf(parts, 'docProps/core.xml'), 'dc:title').map(textOf).join(' '));
