import { FootnoteError } from '../core/errors.ts';
import type { RunEvent } from '../core/run-context.ts';
import { clip } from '../core/words.ts';
import { describeSource } from '../research/passages.ts';
import { runLoop } from './loop.ts';
import { requestPrompt, subagentPrompt } from './prompts.ts';
import { mergeExtras, type Tool, type ToolContext, type ToolResult } from './tool.ts';

const MAX_STEPS = 8;

export interface Assignment {
  role: string;
  task: string;
  tools?: string[];
}

/** Runs a loop with a fresh context, on the same workspace, evidence and budget. */
export async function runSubagent({ role, task, tools }: Assignment, context: ToolContext): Promise<ToolResult> {
  const { brief, workspace, ledger } = context;
  const request = requestPrompt(task, { date: brief.date, files: await workspace.list(), passages: [] });
  const job = { system: subagentPrompt(role), history: [], request, task, maxSteps: MAX_STEPS };
  const emit = (event: RunEvent): void =>
    context.emit(event.type === 'progress' ? { ...event, label: `${clip(role, 30)}: ${event.label}` } : event);

  const agent = { ...context, tools: chooseTools(tools, context.tools) };
  const { text, steps, cutShort } = await runLoop(job, agent, { ...context, emit });

  const sources = ledger.passages.flatMap(({ source }, index) =>
    text.includes(`[${index + 1}]`) ? [`[${index + 1}] is from ${describeSource(source)}`] : [],
  );
  return {
    ...mergeExtras(steps.flatMap(({ calls }) => calls.map(({ result }) => result))),
    text: [text, cutShort && 'It was stopped before it had finished.', sources.join('; ')].filter(Boolean).join('\n\n'),
  };
}

function chooseTools(names: string[] = [], all: Tool[]): Tool[] {
  const offered = all.filter(({ leadOnly }) => !leadOnly);
  const chosen = offered.filter(({ name }) => names.length === 0 || names.includes(name));
  if (chosen.length > 0) return chosen;
  throw new FootnoteError(`A sub-agent can have these tools: ${offered.map(({ name }) => name).join(', ')}.`);
}
