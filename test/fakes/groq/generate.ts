import { randomUUID } from 'node:crypto';
import { countTokens } from '../../../src/model/tokens.ts';
import { type Browsing, executedTool } from './browser.ts';
import { type Body, badGeneration, type Refusal } from './wire.ts';

export interface Answer {
  text?: string;
  json?: unknown;
  /** Arguments given as a string are sent as they are, so they may be broken. */
  toolCalls?: { name: string; arguments: object | string }[];
  /** Spends the cap before the text does. */
  reasoning?: string;
  cachedTokens?: number;
  /** What the model does with `browser_search`. All that it is shown counts as prompt. */
  browsing?: Browsing[];
}

const BROWSER_INSTRUCTION_TOKENS = 1500;

export type Generation = ReturnType<typeof generate>;

/** What the model gets to say of `answer` within `cap` tokens. */
export function generate(answer: Answer, promptTokens: number, cap: number) {
  const { reasoning = '', cachedTokens = 0 } = answer;
  const whole = answer.json === undefined ? (answer.text ?? '') : JSON.stringify(answer.json);
  const toolCalls = (answer.toolCalls ?? []).map(({ name, arguments: input }) => ({
    id: `fc_${randomUUID()}`,
    type: 'function',
    function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
  }));
  const executedTools = answer.browsing?.map(executedTool);
  const read =
    promptTokens + (executedTools ? BROWSER_INSTRUCTION_TOKENS + countTokens(JSON.stringify(executedTools)) : 0);
  const thought = countTokens(reasoning);
  const said = countTokens(whole + toolCalls.map((call) => call.function.name + call.function.arguments).join(''));
  const cutOff = thought + said > cap;
  const written = Math.min(cap, thought + said);
  return {
    reasoning,
    thoughtShare: Math.min(1, thought / (written || 1)),
    executedTools,
    text: cutOff ? whole.slice(0, Math.max(0, Math.floor((whole.length * (cap - thought)) / said))) : whole,
    toolCalls: cutOff ? [] : toolCalls,
    finish: cutOff ? 'length' : toolCalls.length > 0 ? 'tool_calls' : 'stop',
    usage: {
      prompt_tokens: read,
      completion_tokens: written,
      total_tokens: read + written,
      prompt_tokens_details: { cached_tokens: cachedTokens },
    },
  };
}

/** Groq checks what its model wrote, and fails the whole request over it. */
export function rejectionOf({ finish, toolCalls }: Generation, body: Body): Refusal | undefined {
  if (body.response_format && finish === 'length') {
    const generation = 'max completion tokens reached before generating a valid document';
    return badGeneration('json_validate_failed', 'Failed to generate JSON.', generation);
  }
  for (const { function: call } of toolCalls) {
    const flaw = flawOfCall(call, body.tools);
    if (flaw) return badGeneration('tool_use_failed', flaw, `{"name": "${call.name}", "arguments": ${call.arguments}}`);
  }
  return undefined;
}

function flawOfCall(call: { name: string; arguments: string }, tools: Body['tools']) {
  if (!tools) return 'Tool choice is none, but model called a tool';
  const tool = tools.find((each) => each.function?.name === call.name)?.function;
  if (!tool) return `Tool call validation failed: attempted to call tool '${call.name}' which was not in request.tools`;
  try {
    const input = JSON.parse(call.arguments);
    const missing = tool.parameters.required?.find((name) => !(name in input));
    return missing && `Tool call validation failed: parameters for tool ${call.name} did not match schema`;
  } catch {
    return 'Failed to parse tool call arguments as JSON';
  }
}
