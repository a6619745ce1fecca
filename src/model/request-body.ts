import type { z } from 'zod';
import { reasoningEffort } from './catalog.ts';
import type { Feature } from './failure.ts';
import { compactSchema, strictSchema } from './json-schema.ts';
import type { Call, Message } from './model.ts';
import { describeTools, replyInJson } from './prompts.ts';
import { argumentsOf, withWrittenCalls } from './tool-calls.ts';

export interface Target {
  id: string;
  onGroq: boolean;
  /** What its server has refused so far. */
  lacks: Set<Feature>;
}

export interface Task extends Call {
  schema?: z.ZodType;
  /** Groq runs its `browser_search` tool for the model. */
  browses?: boolean;
}

interface WireMessage {
  role: string;
  content: string;
  tool_call_id?: string;
  tool_calls?: object[];
}

export interface Body {
  messages: WireMessage[];
  stream: boolean;
  tools?: object[];
  response_format?: object;
  [field: string]: unknown;
}

/** The request in the dialect of its target. What the server cannot enforce is asked for in the system prompt. */
export function requestBody(target: Target, task: Task, messages: Message[], cap: number, advice?: string): Body {
  const { id, onGroq, lacks } = target;
  const tools = (task.tools ?? []).map(({ name, description, input }) => ({
    name,
    description,
    parameters: compactSchema(input),
  }));
  const schema = task.schema && compactSchema(task.schema);
  const nativeTools = tools.length > 0 && !lacks.has('tools');
  const streamsJson = onGroq && task.onText !== undefined && !advice;
  const nativeSchema = schema && !lacks.has('schema') && !streamsJson;

  const instructions = [
    tools.length > 0 && !nativeTools && describeTools(tools),
    // Local servers hold the model to the schema without showing it to the model.
    schema && !(onGroq && nativeSchema) && !streamsJson && replyInJson(schema),
    advice,
  ];
  const conversation = lacks.has('tools') ? withWrittenCalls(messages) : messages;
  const name = task.purpose.replace(/[^\w-]/g, '_').slice(0, 64);
  return {
    model: id,
    messages: instruct(conversation, instructions.filter(Boolean).join('\n\n')).map(toWire),
    // Ollama ignores the newer name.
    [onGroq || lacks.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: cap,
    reasoning_effort: lacks.has('effort') ? undefined : reasoningEffort(id, cap),
    stream: schema ? streamsJson : !task.browses,
    ...(!schema && !onGroq && !lacks.has('usage') && { stream_options: { include_usage: true } }),
    ...(nativeTools && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
    ...(task.browses && { tools: [{ type: 'browser_search' }], tool_choice: 'required' }),
    ...(nativeSchema && {
      response_format: { type: 'json_schema', json_schema: { name, strict: true, schema: strictSchema(schema) } },
    }),
  };
}

function instruct(messages: Message[], instructions: string): Message[] {
  if (!instructions) return messages;
  const [first, ...rest] = messages;
  if (first?.role !== 'system') return [{ role: 'system', content: instructions }, ...messages];
  return [{ role: 'system', content: `${first.content}\n\n${instructions}` }, ...rest];
}

/** Field by field, because Groq refuses any that it does not know. */
function toWire(message: Message): WireMessage {
  const { role, content } = message;
  if (message.role === 'tool') return { role, content, tool_call_id: message.toolCallId };
  if (message.role !== 'assistant' || !message.toolCalls?.length) return { role, content };
  const calls = message.toolCalls.map((call) => ({
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(argumentsOf(call)) },
  }));
  return { role, content, tool_calls: calls };
}
