import { z } from 'zod';
import { defineTool } from '../agent/tool.ts';
import { FootnoteError } from '../core/errors.ts';
import { clip } from '../core/words.ts';
import { normalisePath } from '../workspace/paths.ts';
import { isEvidence } from './reading/file-text.ts';

const NOT_TEXT = /\.(doc|xlsx?|pptx?|png|jpe?g|zip)$/i;

export const fileWrite = defineTool({
  name: 'file_write',
  description:
    'Save text in workspace/ (notes) or outputs/ (for the asker). Markdown saved as .pdf or .docx is converted.',
  input: z.object({ path: z.string(), content: z.string() }),
  label: ({ path }) => `Writing ${clip(path, 80)}`,
  writes: true,
  async run({ path, content }, { workspace }) {
    if (isEvidence(normalisePath(path))) {
      throw new FootnoteError('uploads/ holds what people sent, and stays as it is. Save your version in outputs/.');
    }
    if (NOT_TEXT.test(path.trim())) {
      throw new FootnoteError(
        'Text under that name would not open. Save Markdown as .md, .pdf or .docx, or a table as .csv.',
      );
    }
    const saved = await workspace.write(path, Buffer.from(content));
    return saved.startsWith('outputs/')
      ? `Saved ${saved}.`
      : `Saved ${saved}. The asker gets only what is in outputs/.`;
  },
});
