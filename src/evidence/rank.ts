import { type Analysis, holdsPhrase } from './analyse.ts';
import { findMatches, heldFeatures, type Match, scaled, scoreEntries, top } from './bm25.ts';
import { followNames } from './follow-names.ts';
import { type Piece, unitsOf } from './pieces.ts';
import { parseQuery, type Query } from './query.ts';
import { relevance } from './relevance.ts';

export interface Ranking {
  /** Indexes of the best pieces, best first, each with its share of the best score. */
  best: { at: number; score: number }[];
  /** How well each sentence or row of a piece answers the query. */
  unitScores(piece: Piece): number[];
  relevance(piece: Piece, passage: Analysis): number;
}

const READ_CLOSELY = 15;
/** What a word counts for when it is not in the sentence, but in one beside it or in the title. */
const NEARBY = 0.4;
const IN_LABEL = 0.8;
/** For a sentence without a figure, when the query asks for one. */
const WRONG_KIND = 0.7;
const NAMED_BY_QUERY = 1.4;
/** The power to which a document's fit is raised, and how many pieces must hold a word for half of its worth. */
const DOCUMENT_FIT = 0.4;
const HALF_FIT = 3;

/**
 * Ranks by BM25, reads the sentences of the best, then follows their names into other documents.
 * `tokens` is the query's share of the budget, which sets how deep the ranking goes.
 */
export function rank(pieces: Piece[], weights: number[], text: string, tokens: number): Ranking {
  const query = parseQuery(text);
  const matches = findMatches(pieces, query);
  const unitScores = (piece: Piece): number[] => scoreUnits(piece, query, matches);

  const priors = documentFit(pieces, matches).map((fit, at) => fit ** DOCUMENT_FIT * (weights[at] as number));
  const scores = scoreEntries(matches.values(), pieces.length).map((score, at) => score * (priors[at] as number));
  for (const at of top(scores, READ_CLOSELY)) {
    const piece = pieces[at] as Piece;
    const score = (scores[at] as number) + Math.max(...unitScores(piece)) * (priors[at] as number);
    scores[at] = holdsPhrase(query.sequence, piece.subject) ? score * NAMED_BY_QUERY : score;
  }
  const final = followNames({ query, matches, pieces }, scaled(scores), tokens);

  return {
    best: top(final, 50 + Math.ceil(tokens / 10)).map((at) => ({ at, score: final[at] as number })),
    unitScores,
    relevance: (piece, passage) => relevance({ query, matches, pieces }, piece, passage),
  };
}

/** For each piece, how well its whole document fits the query: a page on a subject does not name it in every paragraph. */
function documentFit(pieces: Piece[], matches: Map<number, Match>): Float64Array {
  const openingOf = (at: number): number => at - (pieces[at] as Piece).position;
  const totals = new Float64Array(pieces.length);
  for (const { worth, entries } of matches.values()) {
    for (let from = 0, to = 0; from < entries.length; from = to) {
      const opening = openingOf(entries[from] as number);
      while (to < entries.length && openingOf(entries[to] as number) === opening) to++;
      totals[opening] = (totals[opening] as number) + (worth * (to - from)) / (to - from + HALF_FIT);
    }
  }
  return scaled(totals.map((_, at) => totals[openingOf(at)] as number));
}

function scoreUnits(piece: Piece, query: Query, matches: Map<number, Match>): number[] {
  const inLabel = heldFeatures(query, piece.label);
  const inPiece = [...heldFeatures(query, piece.body, piece.label)];
  const held = unitsOf(piece).map((unit) => heldFeatures(query, unit.body));
  const share = (feature: number, at: number): number => {
    if (held[at]?.has(feature)) return 1;
    if (inLabel.has(feature)) return IN_LABEL;
    return held[at - 1]?.has(feature) || held[at + 1]?.has(feature) ? NEARBY : 0;
  };
  const fits = unitsOf(piece).map(({ text }) => (query.answer && !query.answer.test(text) ? WRONG_KIND : 1));
  return held.map(
    (_, at) =>
      (fits[at] as number) *
      inPiece.reduce((sum, feature) => sum + share(feature, at) * (matches.get(feature) as Match).worth, 0),
  );
}
