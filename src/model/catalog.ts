import type { Usage } from '../core/usage.ts';

export const DEFAULT_MODELS = { main: 'openai/gpt-oss-120b', fast: 'openai/gpt-oss-20b' };

export const GROQ_CONTEXT_TOKENS = 131_000;
/** The lowest output limit among Groq's chat models. */
export const GROQ_OUTPUT_TOKENS = 16_384;

/** US dollars per million tokens. */
export interface Price {
  input: number;
  cachedInput?: number;
  output: number;
}

/** From https://console.groq.com/docs/models, November 2026. */
export const GROQ_PRICES: Record<string, Price> = {
  'openai/gpt-oss-120b': { input: 0.15, cachedInput: 0.075, output: 0.6 },
  'openai/gpt-oss-20b': { input: 0.075, cachedInput: 0.0375, output: 0.3 },
  'qwen/qwen3.8-27b': { input: 0.8, output: 4 },
};

export interface Tokens {
  input: number;
  /** The part of `input` that came from the cache. */
  cached: number;
  output: number;
}

export function usageOf({ input, cached, output }: Tokens, price: Price = { input: 0, output: 0 }): Usage {
  const cost = (input - cached) * price.input + cached * (price.cachedInput ?? price.input) + output * price.output;
  return { inputTokens: input, outputTokens: output, costUsd: cost / 1e6 };
}

/** Reasoning spends the cap and the asker's time, so it is kept short unless the cap is generous. */
export function reasoningEffort(model: string, cap: number): string | undefined {
  if (model.includes('gpt-oss')) return cap < 8000 ? 'low' : 'medium';
  return /qwen3/i.test(model) ? 'none' : undefined;
}
