import { z } from 'zod';
import { defineTool } from '../agent/tool.ts';

export const recall = defineTool({
  name: 'recall',
  description: 'Search saved facts, past reports and earlier conversation.',
  input: z.object({ query: z.string() }),
  label: () => 'Searching my memory',
  leadOnly: true,
  run: ({ query }, { memory, room }) => memory.search(query, room),
});
