export interface JsonSchema {
  type?: string | string[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: unknown;
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  $defs?: Record<string, JsonSchema>;
}

export interface Body {
  model: string;
  messages: {
    role: string;
    content: string;
    tool_call_id?: string;
    tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  }[];
  tools?: { type: string; function?: { name: string; description: string; parameters: JsonSchema } }[];
  response_format?: { type: string; json_schema?: { name: string; strict?: boolean; schema: JsonSchema } };
  stream?: boolean;
  stream_options?: { include_usage?: boolean };
  max_tokens?: number;
  max_completion_tokens?: number;
  reasoning_effort?: string;
}

export interface Refusal {
  status: number;
  error: { message: string; type: string; code?: string; failed_generation?: string };
  /** Seconds. */
  retryAfter?: number;
}

export const invalid = (message: string, code?: string, status = 400): Refusal => ({
  status,
  error: { message, type: 'invalid_request_error', code },
});

export function badGeneration(code: string, message: string, generation: string): Refusal {
  return { status: 400, error: { ...invalid(message, code).error, failed_generation: generation } };
}

const LIMITS = {
  TPM: 'tokens per minute',
  ITPM: 'input tokens per minute',
  OTPM: 'output tokens per minute',
  TPD: 'tokens per day',
  RPM: 'requests per minute',
  RPD: 'requests per day',
};
type Limit = keyof typeof LIMITS;

const about = (model: string, name: Limit) =>
  `for model \`${model}\` in organization \`org_01secret\` service tier \`on_demand\` on ${LIMITS[name]} (${name})`;

export function duration(seconds: number) {
  return `${seconds >= 60 ? `${Math.floor(seconds / 60)}m` : ''}${Number((seconds % 60).toFixed(3))}s`;
}

export function tooLarge(model: string, name: Limit, limit: number, requested: number): Refusal {
  const message = `Request too large ${about(model, name)}: Limit ${limit}, Requested ${requested}, please reduce your message size and try again.`;
  return { status: name === 'OTPM' ? 429 : 413, error: { message, type: 'tokens', code: 'rate_limit_exceeded' } };
}

export function limitReached(model: string, name: Limit, limit: number, used: number, requested: number): Refusal {
  const seconds = ((used + requested - limit) / limit) * (name.endsWith('D') ? 86_400 : 60);
  const message = `Rate limit reached ${about(model, name)}: Limit ${limit}, Used ${Math.ceil(used)}, Requested ${requested}. Please try again in ${duration(seconds)}.`;
  const type = name.startsWith('R') ? 'requests' : 'tokens';
  return { status: 429, error: { message, type, code: 'rate_limit_exceeded' }, retryAfter: Math.ceil(seconds) };
}
