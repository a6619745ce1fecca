import type { ToolResult } from '../agent/tool.ts';
import type { Execution } from '../workspace/sandbox.ts';

/** What code printed is evidence, when it ran to its end. */
export function executionResult({ output, exitCode, changed, limit }: Execution, title: string): ToolResult {
  const files = changed.length > 0 ? `Changed: ${changed.join(', ')}` : '';
  if (exitCode !== 0) {
    return { failed: true, text: [output, limit ?? `It failed with exit code ${exitCode}.`, files].join('\n').trim() };
  }
  if (!output.trim()) return { text: files || 'It printed nothing.' };
  return { passages: [{ source: { kind: 'tool', title }, text: output }], text: files };
}
