import { type Budget, type Passage, pack } from './pack.ts';
import { type EvidenceDocument, piecesOf } from './pieces.ts';
import { rank } from './rank.ts';

export type { Budget, EvidenceDocument, Passage };

/** Set so that overlooking an answer is rarer than trusting a page that has none. */
const ENOUGH_RELEVANCE = 0.38;

/** Whether any of the passages bears on the query with this index. */
export function hasEvidence(passages: Passage[], query: number): boolean {
  return passages.some(({ relevance }) => (relevance[query] ?? 0) >= ENOUGH_RELEVANCE);
}

/** The passages that best answer the queries within the budget, best first. */
export function selectEvidence(documents: EvidenceDocument[], queries: string[], budget: Budget): Passage[] {
  const candidates = documents.flatMap((source, document) => piecesOf(source).map((piece) => ({ piece, document })));
  const pieces = candidates.map(({ piece }) => piece);
  const weights = candidates.map(({ document }) => documents[document]?.weight ?? 1);
  const rankings = queries.map((query) => rank(pieces, weights, query, budget.tokens / queries.length));
  return pack(candidates, rankings, budget);
}
