import mammoth from 'mammoth';
import { toBlocks } from '../html/blocks.ts';
import { joinBlocks } from '../markdown.ts';
import { parseTree } from '../tree.ts';
import { type Parts, repack } from './parts.ts';

const dropHiddenRuns = (xml: string): string =>
  xml
    .split(/(?=<w:r[ >])/)
    .map((run) => {
      const [own = ''] = run.split('</w:r>', 1);
      const hidden = /^<w:r[ >]/.test(own) && /<w:vanish(?: w:val="(?:1|true|on)")? ?\/>/.test(own);
      return hidden ? own.replace(/(<w:t(?: [^<>]*)?>)[^<]*/g, '$1') + run.slice(own.length) : run;
    })
    .join('');

export async function readDocx(parts: Parts): Promise<string> {
  const { value: html } = await mammoth.convertToHtml(
    { buffer: repack(parts, /^word\/(?:document|footnotes|endnotes)/, dropHiddenRuns) },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
    },
  );
  return joinBlocks(toBlocks(parseTree(html, {})[0]).map((block) => block.markdown));
}
