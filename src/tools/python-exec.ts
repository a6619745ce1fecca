import { z } from 'zod';
import { defineTool } from '../agent/tool.ts';
import { runPython } from '../workspace/sandbox.ts';
import { executionResult } from './execution-result.ts';

export const pythonExec = defineTool({
  name: 'python_exec',
  description:
    'Run Python: standard library only, no network. Print labelled results. For CSV and XLSX: from footnote import read_table; read_table(path) gives dicts with real numbers.',
  input: z.object({ code: z.string() }),
  label: () => 'Running Python',
  writes: true,
  run: async ({ code }, { workspace, signal }) =>
    executionResult(await runPython(workspace, code, signal), 'Python output'),
});
