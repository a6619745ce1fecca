import { z } from 'zod';
import { defineTool } from '../agent/tool.ts';

const MOST_LISTED = 100;

export const fileList = defineTool({
  name: 'file_list',
  description: 'List the files.',
  input: z.object({}),
  label: () => 'Listing the files',
  async run(_, { workspace, knowledge }) {
    const lines = [
      ...(await workspace.list()).map(({ path, size }) => `${path} (${size} bytes)`),
      ...knowledge.map(({ source }) => source.title),
    ];
    const more = lines.length > MOST_LISTED ? `\n… and ${lines.length - MOST_LISTED} more. Use file_search.` : '';
    return lines.slice(0, MOST_LISTED).join('\n') + more || 'There are no files yet.';
  },
});
