import { z } from 'zod';
import { defineTool } from '../agent/tool.ts';
import { FootnoteError } from '../core/errors.ts';
import { clip } from '../core/words.ts';
import { narrow } from '../evidence/narrow.ts';
import { hasEvidence, selectEvidence } from '../evidence/select-evidence.ts';
import { fold } from '../evidence/terms.ts';
import type { Material } from '../research/brief.ts';
import { selectPassages } from '../research/passages.ts';
import { fileText, isEvidence, isSpreadsheet } from './reading/file-text.ts';

const MOST_NAMES = 30;
/** Past this, a spreadsheet is searched with code. */
const SEARCHED_SPREADSHEET = 2_000_000;

export const fileSearch = defineTool({
  name: 'file_search',
  description: "Search the files and the team's knowledge, by name and content.",
  input: z.object({ query: z.string().trim().min(1) }),
  label: ({ query }) => `Searching the files for ${clip(query, 80)}`,
  async run({ query }, context) {
    const files = await context.workspace.list();
    const evidence = [...context.knowledge];
    const own: { title: string; text: string }[] = [];
    const skipped: string[] = [];
    for (const file of files) {
      const isLarge = isSpreadsheet(file.path) && file.size > SEARCHED_SPREADSHEET;
      const material = isLarge ? undefined : await fileText(file, context).catch(unreadable);
      if (!material) skipped.push(file.path);
      else if (isEvidence(file.path)) evidence.push(material);
      else own.push({ title: file.path, text: material.text });
    }

    const names = [...files.map(({ path }) => path), ...context.knowledge.map(({ source }) => source.title)];
    const named = names.filter((name) => isNamed(name, query)).slice(0, MOST_NAMES);
    const { passages, answered } = selectPassages(await narrow(evidence, [query]), [query], context.room);
    const notes = selectEvidence(await narrow(own, [query]), [query], { tokens: context.room / 3 }).filter((note) =>
      hasEvidence([note], 0),
    );
    const lines = [
      named.length > 0 && `By name: ${named.join(', ')}`,
      ...notes.map(({ document, text }) => `In ${own[document]?.title}: ${text}`),
      named.length + notes.length === 0 && !answered[0] && 'Nothing matches.',
      skipped.length > 0 && `Not searched by content: ${skipped.slice(0, MOST_NAMES).join(', ')}`,
    ];
    return { passages: answered[0] ? passages : [], text: lines.filter(Boolean).join('\n') };
  },
});

/** Each word is in the path, so `*.csv` and `sales 2026` both work. */
function isNamed(path: string, query: string): boolean {
  return fold(query)
    .split(/[\s*?]+/)
    .every((word) => fold(path).includes(word));
}

function unreadable(error: unknown): Material | undefined {
  if (error instanceof FootnoteError) return undefined;
  throw error;
}
