import { z } from 'zod';
import { FootnoteError } from '../core/errors.ts';
import type { RunContext } from '../core/run-context.ts';
import { clip } from '../core/words.ts';
import { ModelError, type ToolCall } from '../model/model.ts';
import { findJson, validate } from '../model/read-output.ts';
import { refusedAsPrivate } from './prompts.ts';
import type { Agent, Tool, ToolContext, ToolResult } from './tool.ts';

/** A result as the loop keeps it, with its passages numbered and in its text. */
export type Observation = Omit<ToolResult, 'passages'> & { text: string };

/** On a free key, a prompt then holds about three whole results. */
export async function toolContext(task: string, agent: Agent, run: RunContext): Promise<ToolContext> {
  const room = Math.min(3000, Math.floor((await agent.model.capacity('main')) / 6));
  return { ...agent, signal: run.signal, emit: run.emit, step: run.step, task, room };
}

/** Checks a call and runs it, as one line of the progress message. A failed tool is a result, not a crash. */
export async function callTool(call: ToolCall, id: string, context: ToolContext): Promise<Observation> {
  const tool = context.tools.find(({ name }) => name === call.name);
  if (!tool) {
    const names = context.tools.map(({ name }) => name).join(', ');
    return { failed: true, text: `There is no tool "${clip(call.name, 64)}". The tools are: ${names}.` };
  }
  const json = call.arguments.trim() ? findJson(call.arguments) : {};
  if (json === undefined) return { failed: true, text: 'The arguments were not valid JSON. Send the call again.' };
  const input = validate(withRightName(json, tool), tool.input);
  if (!input.success) return { failed: true, text: `Wrong arguments:\n${z.prettifyError(input.error)}` };
  const secrets = tool.outbound ? context.memory.secretsIn(tool.outbound(input.data)) : [];
  if (secrets.length > 0) return { failed: true, text: refusedAsPrivate(secrets) };

  const label = tool.label ? tool.label(input.data) : `Using ${tool.name}`;
  const show = (state: 'running' | 'done' | 'failed'): unknown =>
    label && context.emit({ type: 'progress', id, state, label });

  show('running');
  const { text, passages = [], ...rest } = await attempt(tool, input.data, { ...context, ...within(context, id) });
  show(rest.failed ? 'failed' : 'done');
  return { ...rest, text: [context.ledger.show(passages), text].filter(Boolean).join('\n\n') || 'Done.' };
}

/** When one argument is missing and one is unknown, as `query` is for `queries`, they are the same. */
function withRightName(json: unknown, { input }: Tool): unknown {
  if (!(input instanceof z.ZodObject) || !json || typeof json !== 'object') return json;
  const missing = Object.keys(input.shape).filter((name) => !(name in json || input.shape[name].safeParse().success));
  const unknown = Object.entries(json).filter(([name]) => !(name in input.shape));
  return missing.length === 1 && unknown.length === 1 ? { ...json, [`${missing[0]}`]: unknown[0]?.[1] } : json;
}

async function attempt(tool: Tool, input: unknown, context: ToolContext): Promise<ToolResult> {
  const asResult = (result: string | ToolResult): ToolResult =>
    typeof result === 'string' ? { text: result } : result;
  const run = async (): Promise<ToolResult> => asResult(await tool.run(input, context));
  try {
    return context.wrapToolCall ? asResult(await context.wrapToolCall({ name: tool.name, input }, run)) : await run();
  } catch (error) {
    context.signal.throwIfAborted();
    // A tool that failed for want of a model leaves no model to tell.
    const isOutage = error instanceof ModelError && !['too-large', 'bad-output'].includes(error.reason);
    if (isOutage || !(error instanceof FootnoteError)) throw error;
    return { failed: true, text: error.message };
  }
}

/**
 * Keeps the steps and lines of one call apart from those of others, but for a step whose key starts with a slash.
 * The turn's evidence is the ledger's to report.
 */
function within(run: RunContext, id: string): RunContext {
  const lines = new Set<string>();
  return {
    signal: run.signal,
    step: (key, work) => run.step(key.startsWith('/') ? key : `${id}/${key}`, work),
    emit(event) {
      if (event.type === 'progress') {
        lines.add(event.id);
        run.emit({ ...event, id: `${id}/${event.id}` });
      } else if (event.type === 'search') {
        run.emit({ ...event, step: lines.has(event.step) ? `${id}/${event.step}` : id });
      } else if (event.type !== 'passages') {
        run.emit(event);
      }
    },
  };
}
