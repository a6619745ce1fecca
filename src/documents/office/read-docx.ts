import mammoth from 'mammoth';
import { toBlocks } from '../html/blocks.ts';
import { joinBlocks } from '../markdown.ts';
import { parseTree } from '../tree.ts';
import { type Parts, repack } from './parts.ts';

export async function readDocx(parts: Parts): Promise<string> {
  const { value: html } = await mammoth.convertToHtml(
    { buffer: repack(parts) },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
    },
  );
  return joinBlocks(toBlocks(parseTree(html, {})[0]).map((block) => block.markdown));
}
