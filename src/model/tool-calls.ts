import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Message, Reply, ToolCall } from './model.ts';
import { toolResult } from './prompts.ts';
import { findJson, parseJson } from './read-output.ts';

/** gpt-oss sometimes runs a name on into its own markup, as in `web_search<|channel|>commentary`. */
export function tidyCall({ id, name, arguments: input }: ToolCall): ToolCall {
  return {
    id: id || `call_${randomUUID().slice(0, 8)}`,
    name: name.replace(/^functions\.|<\|.*/gs, '').trim(),
    arguments: input.trim() || '{}',
  };
}

const writtenCall = z
  .object({ name: z.string(), arguments: z.unknown().optional(), parameters: z.unknown().optional() })
  .transform(({ name, parameters = {}, arguments: input = parameters }) => ({
    id: '',
    name,
    arguments: typeof input === 'string' ? input : JSON.stringify(input),
  }));
const writtenCalls = z.union([
  z.object({ tool_calls: z.array(writtenCall) }).transform((reply) => reply.tool_calls),
  z.array(writtenCall),
  writtenCall.transform((call) => [call]),
]);

/** The calls that a model wrote as text. Broken arguments are kept, so that the model can be told what was wrong. */
export function callsIn(text: string): ToolCall[] {
  if (!/"(tool_calls|arguments|parameters)"/.test(text)) return [];
  const calls = writtenCalls.safeParse(parseJson(text) ?? findJson(text)).data;
  if (calls) return calls;
  const [, name, input = ''] = /"name":\s*"([^"]+)",\s*"arguments":(.*)/s.exec(text) ?? [];
  return name ? [{ id: '', name, arguments: input.trim().replace(/\}$/, '') }] : [];
}

/** Reads the reply of a model that was taught to call tools in JSON. */
export function readWrittenCalls(reply: Reply, offered: string[]): Reply {
  const toolCalls = callsIn(reply.text);
  const meant = /^\W*(json\W*)?"tool_calls"/.test(reply.text) || toolCalls.some((call) => offered.includes(call.name));
  return meant ? { ...reply, text: '', toolCalls } : reply;
}

/** The part of a growing text that cannot turn out to be a written call. */
export const beforeWrittenCall = (text: string): string => text.replace(/[{`].*/s, '');

/** Servers refuse a history that holds broken arguments. */
export function argumentsOf(call: ToolCall): object {
  const input = parseJson(call.arguments);
  return input && typeof input === 'object' && !Array.isArray(input) ? input : {};
}

/** The conversation without tool messages, and with alternating turns, which some chat templates insist on. */
export function withWrittenCalls(messages: Message[]): Message[] {
  const names = new Map<string, string>();
  const written: Message[] = [];
  for (const message of messages) {
    const role = message.role === 'tool' ? 'user' : message.role;
    let { content } = message;
    if (message.role === 'tool') content = toolResult(names.get(message.toolCallId) ?? 'the tool', content);
    if (message.role === 'assistant' && message.toolCalls?.length) {
      for (const call of message.toolCalls) names.set(call.id, call.name);
      const calls = message.toolCalls.map((call) => ({ name: call.name, arguments: argumentsOf(call) }));
      content = JSON.stringify({ tool_calls: calls });
    }
    const last = written.at(-1);
    if (last?.role === role) last.content += `\n\n${content}`;
    else written.push({ role, content });
  }
  return written;
}
