import { accountForFigures } from './account-for-figures.ts';
import { findAlteration } from './altered-copy.ts';
import { chooseQuote } from './choose-quote.ts';
import { tokenize } from './differences.ts';
import { readFigures } from './figures.ts';
import { plainText } from './plain-text.ts';
import { clip, type Found, writeQuote } from './quote.ts';
import { type Candidate, rankStatements } from './rank-statements.ts';
import { statementsOf } from './statements.ts';
import { findVerbatim } from './verbatim.ts';

export interface ClaimCheck {
  /** `supported` is there word for word, `unsupported` is a falsified copy, and `doubtful` is for a judge to settle. */
  verdict: 'supported' | 'doubtful' | 'unsupported';
  /** Verbatim, with ` … ` between pieces that are not adjacent. Absent when nothing in the passages is about the claim. */
  quote?: string;
  /** The index of the passage that gave most of the quote. */
  passage?: number;
  /** The indexes of all that gave to it, `passage` first. */
  passages: number[];
}

/** A sentence that covers this share of what the best one does may be the claim's real source. */
const RIVAL_SCORE = 0.9;
/** No sentence is longer. Past these limits a claim is left to the judge, with a quote for its opening. */
const MAX_CLAIM_LENGTH = 3000;
const MAX_FIGURES = 40;

/** Compares a claim with passages, without a model, and finds the quote that bears on it. */
export function checkClaim(claim: string, passages: string[]): ClaimCheck {
  const read = passages.map(statementsOf);
  const everything: Found[] = [];
  for (const [passage, statements] of read.entries())
    statements.forEach((statement, at) => void everything.push({ statement, passage, at }));
  if (everything.length === 0) return { verdict: 'unsupported', passages: [] };

  const result = (verdict: ClaimCheck['verdict'], chosen: Found[]): ClaimCheck => {
    const used = [...new Set(chosen.map(({ passage }) => passage))];
    if (used.length === 0) return { verdict, passages: used };
    return { verdict, quote: clip(writeQuote(chosen, passages)), passage: used[0], passages: used };
  };

  const isWhole = claim.length <= MAX_CLAIM_LENGTH;
  const plain = plainText(claim.slice(0, MAX_CLAIM_LENGTH));
  const copied = isWhole && findVerbatim(plain, read);
  if (copied) return result('supported', copied);

  const all = readFigures(plain);
  const figures = all.slice(0, MAX_FIGURES);
  const ranked = rankStatements(plain, figures, everything);
  const chosen = chooseQuote(ranked, figures, everything, passages);
  const falsified =
    isWhole && all.length <= MAX_FIGURES && findFalsified(plain, ranked, everything, writeQuote(chosen, passages));
  return falsified ? result('unsupported', [falsified]) : result('doubtful', chosen);
}

function findFalsified(claim: string, ranked: Candidate[], everything: Found[], quote: string): Found | undefined {
  const statements = everything.map(({ statement }) => statement);
  const [best] = ranked;
  const rivals = ranked.slice(0, 3).filter(({ score }) => best && score >= RIVAL_SCORE * best.score);
  const tokens = tokenize(claim);
  const alterations = rivals.map(({ statement }) => findAlteration(tokens, statement, statements));
  return rivals.find((_, at) => {
    const alteration = alterations[at];
    // Sources may disagree, and then the claim is true of one of them.
    if (alteration?.kind === 'negation') return alterations.every(Boolean);
    if (alteration?.kind === 'figure') return alteration.isOnlyChange || accountForFigures(claim, quote) === 'missing';
    return alteration !== undefined;
  });
}
