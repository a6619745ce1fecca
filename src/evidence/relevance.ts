import { type Analysis, pairs } from './analyse.ts';
import { heldFeatures, type Match } from './bm25.ts';
import type { Piece, Search } from './pieces.ts';
import { presence } from './query.ts';

/** Among pages on one subject its words are common, yet they are what shows that the pages are the right ones. */
const LEAST_WEIGHT = 0.5;
const NAME_WEIGHT = 2;
const SHORT_WORD_WEIGHT = 0.6;
/** No passage holds all of a query that is longer than this. */
const USUAL_WORDS = 5;
const CHANCE = 0.8;
const MANY_PIECES = 100;
const PHRASE = 0.2;

/** From 0 to 1, how much of the query a passage from this piece covers. Unlike a score, it compares across queries. */
export function relevance({ query, matches, pieces }: Search, piece: Piece, passage: Analysis): number {
  const shares = presence(query, heldFeatures(query, passage, piece.label));
  // Enough text holds any word somewhere. One that recurs in its document is not there by chance.
  const chance = CHANCE * Math.min(1, pieces.length / MANY_PIECES);
  let covered = 0;
  let total = 0;
  for (const [at, { stem, grams, isName }] of query.words.entries()) {
    const { rarity, entries } = matches.get(stem) as Match;
    const isShort = grams.length === 1 || grams.length === 2;
    const weight = (LEAST_WEIGHT + rarity) * (isName ? NAME_WEIGHT : isShort ? SHORT_WORD_WEIGHT : 1);
    const uses = entries.filter((entry) => pieces[entry]?.subject === piece.subject).length;
    covered += weight * (shares[at] as number) * (1 - chance / (1 + uses));
    total += weight;
  }
  const phrases = new Set(
    [piece.label, passage].flatMap(({ words }) => pairs(words).filter((pair) => query.features.has(pair))),
  );
  const allowance = Math.sqrt(Math.max(1, query.words.length / USUAL_WORDS)) * (1 + PHRASE * Math.min(phrases.size, 2));
  return covered && Math.min(1, (covered / total) * allowance);
}
