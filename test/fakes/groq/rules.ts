import { type Body, invalid, type JsonSchema, type Refusal } from './wire.ts';

const GPT_OSS = { maxOutput: 65_536, efforts: ['low', 'medium', 'high'] };
const MODELS: Record<string, typeof GPT_OSS> = {
  'openai/gpt-oss-120b': GPT_OSS,
  'openai/gpt-oss-20b': GPT_OSS,
  'qwen/qwen3.8-27b': { maxOutput: 16_384, efforts: ['none', 'default', 'low', 'medium', 'high'] },
};
export const groqModels = Object.keys(MODELS);

const FIELDS = `model messages tools tool_choice parallel_tool_calls disable_tool_validation response_format stream
  max_tokens max_completion_tokens reasoning_effort include_reasoning temperature top_p seed stop user`.split(/\s+/);
const MESSAGE_FIELDS = ['role', 'content', 'tool_calls', 'tool_call_id', 'reasoning'];
const KEYWORDS = 'type description properties required additionalProperties items enum anyOf $defs $ref'.split(' ');
const NAME = /^[\w-]{1,64}$/;

const stranger = (value: object, known: string[]) => Object.keys(value).find((key) => !known.includes(key));

/** Why Groq would refuse this request, whatever the allowance. What its docs leave in doubt is refused too. */
export function breachOfGroq(body: Body): Refusal | undefined {
  const model = MODELS[body.model];
  if (body.model === 'mixtral-8x7b-32768') {
    return invalid(`The model \`${body.model}\` has been decommissioned.`, 'model_decommissioned');
  }
  if (!model) {
    const message = `The model \`${body.model}\` does not exist or you do not have access to it.`;
    return invalid(message, 'model_not_found', 404);
  }

  const field = stranger(body, FIELDS) ?? body.messages.map((each) => stranger(each, MESSAGE_FIELDS)).find(Boolean);
  if (field) return invalid(`property '${field}' is unsupported`);
  if (body.messages.length === 0) return invalid("'messages' : minimum number of items is 1");
  const calls = body.messages.flatMap((message) => message.tool_calls ?? []).map((call) => call.id);
  if (body.messages.some((message) => message.role === 'tool' && !calls.includes(message.tool_call_id ?? ''))) {
    return invalid("'messages' : a tool message must answer a tool call");
  }

  const cap = body.max_completion_tokens ?? body.max_tokens ?? 0;
  if (!Number.isInteger(cap) || cap < 1 || cap > model.maxOutput) {
    return invalid(`\`max_completion_tokens\` must be an integer from 1 to \`${model.maxOutput}\``);
  }
  if (body.reasoning_effort && !model.efforts.includes(body.reasoning_effort)) {
    return invalid(`\`reasoning_effort\` must be one of ${model.efforts.join(', ')}`);
  }
  const functions = body.tools?.filter((tool) => tool.type !== 'browser_search') ?? [];
  if (body.tools && functions.length < body.tools.length && (model !== GPT_OSS || functions.length > 0)) {
    return invalid("'tools' : browser_search is not supported with this model or with other tools");
  }
  if (functions.length > 128 || functions.some((tool) => !NAME.test(tool.function?.name ?? ''))) {
    return invalid("'tools' : too many tools, or an invalid name");
  }

  if (!body.response_format) return undefined;
  if (body.tools) return invalid('json mode cannot be combined with tool/function calling');
  if (body.stream) return invalid('json mode cannot be combined with streaming');
  const format = body.response_format.json_schema;
  if (!format) return /json/i.test(JSON.stringify(body.messages)) ? undefined : invalid("'messages' must say 'json'");
  if (!NAME.test(format.name)) return invalid('invalid name for the JSON schema');
  const flaw = format.schema.type === 'object' ? format.strict && flawOf(format.schema) : 'the root is no object';
  return flaw ? invalid(`invalid JSON schema for response_format: '${format.name}': ${flaw}`) : undefined;
}

function flawOf(schema: JsonSchema): string | undefined {
  const keyword = stranger(schema, KEYWORDS);
  if (keyword) return `\`${keyword}\` is not supported`;
  const { properties = {}, required = [], items, anyOf = [], $defs = {} } = schema;
  if (schema.type === 'object' && schema.additionalProperties !== false) {
    return '`additionalProperties:false` must be set on every object';
  }
  if (stranger(properties, required)) return '`required` must list every property';
  return [...Object.values(properties), ...Object.values($defs), ...anyOf, ...(items ? [items] : [])]
    .map(flawOf)
    .find(Boolean);
}

export interface LocalServer {
  /** Default: `llama3.2`. */
  models?: string[];
  /** Default: 4,096. A larger prompt is refused, as llama.cpp does. */
  contextTokens?: number;
  lacks?: ('tools' | 'json_schema')[];
}
export const localModels = (server: LocalServer) => server.models ?? ['llama3.2'];

export function breachOfLocal(body: Body, promptTokens: number, server: LocalServer): Refusal | undefined {
  if (!localModels(server).includes(body.model)) return invalid(`model '${body.model}' not found`, undefined, 404);
  const usesTools = body.tools || body.messages.some((message) => message.role === 'tool' || message.tool_calls);
  if (usesTools && server.lacks?.includes('tools')) return invalid(`${body.model} does not support tools`);
  if (body.response_format?.json_schema && server.lacks?.includes('json_schema')) {
    return invalid('response_format type must be one of "text" or "json_object", but got: json_schema');
  }
  if (body.reasoning_effort && !/gpt-oss|qwen3/.test(body.model)) {
    return invalid(`"${body.model}" does not support thinking`);
  }
  if (promptTokens <= (server.contextTokens ?? 4096)) return undefined;
  const message = 'the request exceeds the available context size, try increasing it';
  return { status: 400, error: { message, type: 'exceed_context_size_error' } };
}
