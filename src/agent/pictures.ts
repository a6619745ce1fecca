import { posix } from 'node:path';
import { asPicture, type Picture } from '../reports/picture.ts';
import type { Block, Section } from '../reports/report.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** The images of a document by file name, and the names of those that cannot be shown. */
export async function picturesFor(
  sections: Section[],
  workspace: Workspace,
): Promise<{ pictures: Record<string, Picture>; unshown: string[] }> {
  const files = await workspace.list();
  const pictures: Record<string, Picture> = {};
  const unshown: string[] = [];
  for (const name of new Set(sections.flatMap(({ blocks }) => blocks.flatMap(imagesIn)))) {
    // Models get the folder wrong more often than the name. Of several, the one in outputs/ comes first.
    const file = files.find(({ path }) => posix.basename(path) === name);
    const picture = file && asPicture(await workspace.read(file.path));
    if (picture) pictures[name] = picture;
    else unshown.push(name);
  }
  return { pictures, unshown };
}

function imagesIn(block: Block): string[] {
  if (block.type === 'quote') return block.blocks.flatMap(imagesIn);
  if (block.type === 'list') return block.items.flat().flatMap(imagesIn);
  return block.type === 'image' ? [block.name] : [];
}
