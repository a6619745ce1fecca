import { z } from 'zod';
import { defineTool } from '../agent/tool.ts';
import { clip } from '../core/words.ts';
import { runCommand as runInSandbox } from '../workspace/sandbox.ts';
import { executionResult } from './execution-result.ts';

export const runCommand = defineTool({
  name: 'run_command',
  description: 'Run bash on the files (grep, jq, sed). No network.',
  input: z.object({ command: z.string() }),
  label: ({ command }) => `Running ${clip(command, 60)}`,
  writes: true,
  run: async ({ command }, { workspace, signal }) =>
    executionResult(await runInSandbox(workspace, command, signal), 'Shell output'),
});
