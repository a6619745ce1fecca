import { countTokens } from '../model/tokens.ts';
import { terms } from './terms.ts';

export interface EvidenceDocument {
  title: string;
  text: string;
  /** A mild prior for primary or recent sources: 1 is neutral, and 0.8 to 1.25 is the useful range. */
  weight?: number;
}

export interface Passage {
  /** The index of its document. */
  document: number;
  heading?: string;
  text: string;
  /** For each query, from 0 to 1, how much of it the passage covers with its heading and title. */
  relevance: number[];
}

export interface Budget {
  tokens: number;
  /** Tokens that a prompt spends around each passage, and once on each document that it quotes. */
  overhead?: { passage(heading: string | undefined): number; document(index: number): number };
}

/** Whether any of the passages bears on the query with this index. */
export function hasEvidence(passages: Passage[], query: number): boolean {
  return passages.some(({ relevance }) => (relevance[query] ?? 0) >= 0.3);
}

/** The passages that best answer the queries within the budget, best first. */
export function selectEvidence(documents: EvidenceDocument[], queries: string[], budget: Budget): Passage[] {
  const wanted = queries.map(terms);
  const passages = documents.flatMap(({ title, text }, document) =>
    text
      .split(/\n\s*\n/)
      .filter((block) => block.trim())
      .map((block) => {
        const held = new Set(terms(`${title} ${block}`));
        return {
          document,
          text: block.trim(),
          relevance: wanted.map((query) => query.filter((term) => held.has(term)).length / (query.length || 1)),
        };
      }),
  );
  let left = budget.tokens;
  return passages
    .sort((a, b) => Math.max(...b.relevance) - Math.max(...a.relevance))
    .filter(({ text, document }) => {
      const cost =
        countTokens(text) + (budget.overhead?.passage(undefined) ?? 0) + (budget.overhead?.document(document) ?? 0);
      if (cost > left) return false;
      left -= cost;
      return true;
    });
}
