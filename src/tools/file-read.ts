import { posix } from 'node:path';
import { z } from 'zod';
import { defineTool } from '../agent/tool.ts';
import { clip } from '../core/words.ts';
import { narrow } from '../evidence/narrow.ts';
import { selectEvidence } from '../evidence/select-evidence.ts';
import { findFile } from '../workspace/paths.ts';
import { describeTables } from './reading/describe-tables.ts';
import { fileText, isEvidence, isSpreadsheet } from './reading/file-text.ts';
import { fits, readingOptions, readMaterial } from './reading/read-material.ts';

/** A larger spreadsheet could not be shown whole, so it is not turned into text at all. */
const SMALL_SPREADSHEET = 100_000;

export const fileRead = defineTool({
  name: 'file_read',
  description: 'Read a document, spreadsheet or text file. find: what to look for.',
  input: z.object({ path: z.string(), ...readingOptions }),
  label: ({ path }) => `Reading ${clip(posix.basename(path), 80)}`,
  async run({ path, ...wanted }, context) {
    const { workspace, knowledge, room, task } = context;
    const known = knowledge.find(({ source }) => source.title === path);
    if (known) return readMaterial(known, wanted, context);

    const file = findFile(await workspace.list(), path);
    if (isSpreadsheet(file.path) && file.size > SMALL_SPREADSHEET) return describeTables(file, context);
    const material = await fileText(file, context);
    if (isSpreadsheet(file.path) && !wanted.find && !fits(material.text, room)) return describeTables(file, context);
    if (isEvidence(file.path)) return readMaterial(material, wanted, context);

    if (fits(material.text, 2 * room)) return material.text;
    const queries = [wanted.find ?? task];
    const parts = selectEvidence(await narrow([{ title: path, text: material.text }], queries), queries, {
      tokens: room,
    });
    return `${parts.map(({ text }) => text).join('\n…\n')}\n\nThese are only parts. For others, call again with "find".`;
  },
});
