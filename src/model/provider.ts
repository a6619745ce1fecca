import { noUsage, type Usage } from '../core/usage.ts';
import { Failure } from './failure.ts';
import { compactSchema } from './json-schema.ts';
import { type Call, type Message, type Model, ModelError, type ModelRun, type Reply, type ToolCall } from './model.ts';
import { replyInJson } from './prompts.ts';
import { readJson } from './read-output.ts';
import { countTokens } from './tokens.ts';

export interface ProviderRequest extends Pick<Call, 'role' | 'purpose' | 'maxTokens'> {
  messages: Message[];
  /** `parameters` is a JSON Schema. */
  tools: { name: string; description: string; parameters: object }[];
  signal: AbortSignal;
}

/** A caller's own way to reach a model. Its retries and rate limits are its own affair. */
export interface Provider {
  /** By default 32,000. */
  contextTokens?: number;
  complete(request: ProviderRequest): Promise<{ text?: string; toolCalls?: ToolCall[]; usage?: Partial<Usage> }>;
}

export function modelFrom(provider: Provider): Model {
  // Its vocabulary is not ours, so a margin is kept.
  const capacity = Math.floor((provider.contextTokens ?? 32_000) * 0.85);

  async function complete(call: Call, { signal, emit }: ModelRun, extra: Message[] = []): Promise<Reply> {
    const { role, purpose, maxTokens } = call;
    const tools = (call.tools ?? []).map(({ name, description, input }) => ({
      name,
      description,
      parameters: compactSchema(input),
    }));
    const messages = [...call.prompt(capacity - maxTokens - countTokens(JSON.stringify([tools, extra]))), ...extra];
    const startedAt = performance.now();
    const reply = await provider.complete({ role, purpose, maxTokens, messages, tools, signal });
    const { text = '', toolCalls = [], usage } = reply;
    const ms = Math.round(performance.now() - startedAt);
    emit({ type: 'model', purpose, model: 'provider', usage: { ...noUsage, ...usage }, ms });
    call.onText?.(text);
    return { text, toolCalls, cutOff: false };
  }

  return {
    complete,
    async json(call, schema, run) {
      const { text } = await complete(call, run, [{ role: 'user', content: replyInJson(compactSchema(schema)) }]);
      try {
        return readJson(text, schema);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        throw new ModelError('bad-output', 'The model did not write the JSON that was asked for.');
      }
    },
    capacity: async () => capacity,
    allowance: async () => ({
      plan: 'unmetered',
      tokensPerMinute: Number.POSITIVE_INFINITY,
      tokensLeftToday: Number.POSITIVE_INFINITY,
    }),
  };
}
