export const DEPTHS = ['quick', 'standard'] as const;

export type Depth = (typeof DEPTHS)[number];

interface Numbers {
  /** The least and the most sub-questions. */
  parts: [number, number];
  pagesPerQuery: number;
  /** Tokens of evidence for the writer. */
  evidence: number;
  /** The writer's output cap, reasoning included. */
  output: number;
}

/** Evidence, output and instructions together stay under a free key's 8,000 tokens a minute. */
export const NUMBERS: Record<Depth, Numbers> = {
  quick: { parts: [1, 2], pagesPerQuery: 4, evidence: 1800, output: 1000 },
  standard: { parts: [3, 5], pagesPerQuery: 3, evidence: 3400, output: 2600 },
};
