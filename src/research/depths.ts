import type { Allowance } from '../model/model.ts';

export const DEPTHS = ['quick', 'standard', 'deep'] as const;

export type Depth = (typeof DEPTHS)[number];

export interface Numbers {
  /** The least and the most sub-questions. */
  parts: [number, number];
  /** The most rounds of gathering. */
  rounds: number;
  pagesPerQuery: number;
  /** Tokens of evidence for one researcher, and so for one writing call. */
  evidence: number;
  /** The output cap of one writing call, reasoning included. */
  output: number;
}

/** Evidence, output and instructions together stay under a free key's 8,000 tokens a minute. */
export const NUMBERS: Record<Depth, Numbers> = {
  quick: { parts: [1, 2], rounds: 1, pagesPerQuery: 4, evidence: 1800, output: 1000 },
  standard: { parts: [3, 5], rounds: 2, pagesPerQuery: 3, evidence: 3400, output: 2600 },
  deep: { parts: [4, 8], rounds: 3, pagesPerQuery: 4, evidence: 4000, output: 1800 },
};

const DEEP_WHEN_FREE: Numbers = { parts: [4, 4], rounds: 2, pagesPerQuery: 3, evidence: 1900, output: 1300 };

export function numbersFor({ depth, rounds }: { depth: Depth; rounds?: number }, plan?: Allowance['plan']): Numbers {
  const numbers = depth === 'deep' && plan === 'free' ? DEEP_WHEN_FREE : NUMBERS[depth];
  return { ...numbers, rounds: rounds ?? numbers.rounds };
}

const INSTRUCTION_TOKENS = 700;

/** On a free key, deep research spends nearly all its time waiting for the minute's allowance to refill. */
export function minutesFor(
  { rounds, evidence, output }: Numbers,
  researchers: number,
  { tokensPerMinute }: Allowance,
): number {
  const call = evidence + output + INSTRUCTION_TOKENS;
  const minutes = (calls: number): number => Math.max(0, (calls * call) / tokensPerMinute - 1);
  // The two models are metered apart, and each starts with a full minute.
  return Math.ceil(minutes((rounds - 1) * (researchers + 1)) + minutes(researchers + 1));
}
