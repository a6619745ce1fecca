import { unzipSync } from 'fflate';
import { DAMAGED, Unreadable } from '../unreadable.ts';

/** How much XML each reader can take within a parser's heap, and roughly how many times that it needs in memory. */
const WORKBOOK = { megabytes: 50, swelling: 10, cure: 'Save the sheet as CSV, which can be up to 50 MB.' };
const DOCUMENT = { megabytes: 5, swelling: 80, cure: 'Save it as a PDF, or split it.' };
const SLIDES = { megabytes: 200, swelling: 10, cure: 'Send the slides that matter.' };

export const isXml = (path: string): boolean => /\.(?:xml|rels)$/.test(path);

function sizesIn(archive: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>();
  try {
    unzipSync(archive, {
      filter({ name, size, originalSize }) {
        if (isXml(name)) sizes.set(name, (sizes.get(name) ?? 0) + Math.max(size, originalSize));
        return false;
      },
    });
  } catch {
    throw new Unreadable(DAMAGED);
  }
  return sizes;
}

/** The memory that an Office file will need, by its archive's directory. One past its limit is refused unopened. */
export function weighOffice(archive: Uint8Array): number {
  const sizes = sizesIn(archive);
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  const { megabytes, swelling, cure } = sizes.has('xl/workbook.xml')
    ? WORKBOOK
    : sizes.has('ppt/presentation.xml')
      ? SLIDES
      : DOCUMENT;
  if (total > megabytes * 2 ** 20) throw new Unreadable(`it unpacks to more than ${megabytes} MB. ${cure}`);
  return total * swelling;
}
