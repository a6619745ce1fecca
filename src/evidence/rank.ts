import { analyse } from './analyse.ts';
import { findMatches, heldFeatures, type Match, scoreEntries } from './bm25.ts';
import { holds, links } from './names.ts';
import { type Piece, unitsOf } from './pieces.ts';
import { parseQuery, presence, type Query } from './query.ts';

export interface Ranking {
  /** Indexes of the best pieces, best first, each with its share of the best score. */
  best: { piece: number; score: number }[];
  /** How well each sentence or row of a piece answers the query. */
  unitScores(piece: Piece): number[];
  /** From 0 to 1, how much of the query a text covers, read under the piece's title and headings. */
  relevance(piece: Piece, text: string): number;
}

const RERANKED = 20;
const SENTENCE = 0.8;
const NEARBY = 0.4;
const NAMED = 0.2;
const SEEDS = 4;
const HOP = 0.5;
const HOP_REST = 0.8;
const HOP_DIRECT = 0.1;
const REST = 0.5;
const SEED_FADE = 0.9;
const MAX_HOP = 0.95;

/** Ranks by BM25, looks closer at the sentences of the best, then follows their names into other documents. */
export function rank(pieces: Piece[], weights: number[], text: string, count: number): Ranking {
  const query = parseQuery(text);
  const matches = findMatches(pieces, query);
  const unitScores = (piece: Piece): number[] => scoreUnits(piece, query, matches);

  const scores = scoreEntries(matches.values(), pieces.length);
  const asked = analyse(text).words;
  for (const at of top(scores, RERANKED)) {
    const piece = pieces[at] as Piece;
    const named = holds(asked, piece.subject) ? 1 + NAMED : 1;
    scores[at] = ((scores[at] as number) + SENTENCE * Math.max(...unitScores(piece))) * named;
  }
  const weighted = scores.map((score, at) => score * (weights[at] ?? 1));
  const most = weighted.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  const final = followNames(
    pieces,
    query,
    [...matches.values()],
    weighted.map((score) => score / most),
  );

  return {
    best: top(final, count).map((piece) => ({ piece, score: final[piece] as number })),
    unitScores,
    relevance: (piece, text) => coverage(query, matches, heldFeatures(query, analyse(text), piece.label)),
  };
}

/** A second hop shares a name with a good piece, and holds the part of the query which that piece lacks. */
function followNames(pieces: Piece[], query: Query, matches: Match[], direct: Float64Array): Float64Array {
  const scores = direct.slice();
  const seeds: number[] = [];
  while (seeds.length < SEEDS) {
    const next = top(scores, SEEDS).find((at) => !seeds.includes(at));
    if (next === undefined) break;
    const seed = pieces[next] as Piece;
    const trust = (scores[next] as number) * SEED_FADE ** seeds.length;
    seeds.push(next);

    const held = heldFeatures(query, seed.body, seed.label);
    const rest = scoreEntries(
      matches.filter(({ feature }) => !held.has(feature)),
      pieces.length,
    );
    const most = rest.reduce((a, b) => Math.max(a, b), 1);
    links(seed, pieces, query).forEach((link, at) => {
      const adds = (rest[at] as number) / most;
      const isElsewhere = pieces[at]?.subject !== seed.subject;
      const hop = isElsewhere ? link * (HOP + HOP_REST * adds) + HOP_DIRECT * (direct[at] as number) : 0;
      scores[at] = Math.max(scores[at] as number, trust * MAX_HOP * Math.tanh((link > 0 ? hop : 0) + REST * adds));
    });
  }
  return scores;
}

function scoreUnits(piece: Piece, query: Query, matches: Map<number, Match>): number[] {
  const inLabel = heldFeatures(query, piece.label);
  const held = unitsOf(piece).map((unit) => heldFeatures(query, unit));
  const inPiece = [...heldFeatures(query, piece.body, piece.label)];
  return held.map((own, at) =>
    inPiece.reduce((sum, feature) => {
      const isNearby = held[at - 1]?.has(feature) || held[at + 1]?.has(feature);
      const share = own.has(feature) ? 1 : inLabel.has(feature) ? IN_TITLE : isNearby ? NEARBY : 0;
      return sum + share * (matches.get(feature)?.worth ?? 0);
    }, 0),
  );
}
const IN_TITLE = 0.8;
const FLOOR = 0.5;
const ENOUGH = 8;

function coverage(query: Query, matches: Map<number, Match>, held: Set<number>): number {
  const weights = query.words.map(({ words: [word = 0] }) => FLOOR + (matches.get(word)?.rarity ?? 0));
  const covered = presence(query, held).reduce((sum, share, at) => sum + share * (weights[at] ?? 0), 0);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return covered && Math.min(1, covered / Math.min(total, Math.sqrt(total * ENOUGH)));
}

/** The indexes of the highest scores above 0, highest first. */
function top(scores: Float64Array, count: number): number[] {
  const least = scores.toSorted().at(-count) ?? 0;
  const found: number[] = [];
  scores.forEach((score, at) => {
    if (score > 0 && score >= least) found.push(at);
  });
  return found.sort((a, b) => (scores[b] as number) - (scores[a] as number)).slice(0, count);
}
