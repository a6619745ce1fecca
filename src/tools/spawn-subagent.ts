import { z } from 'zod';
import { runSubagent } from '../agent/subagent.ts';
import { defineTool } from '../agent/tool.ts';
import { clip } from '../core/words.ts';

export const spawnSubagent = defineTool({
  name: 'spawn_subagent',
  description: 'Hand a task to a helper, who sees the files but not this chat.',
  input: z.object({ role: z.string(), task: z.string(), tools: z.array(z.string()).optional() }),
  outbound: ({ role, task }) => `${role}\n${task}`,
  label: ({ role, task }) => `Asking a ${clip(role, 30)}: ${clip(task, 100)}`,
  leadOnly: true,
  run: runSubagent,
});
