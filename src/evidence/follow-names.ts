import { analyse, holdsPhrase, pairs } from './analyse.ts';
import { findMatches, heldFeatures, type Match, scaled, scoreEntries, top } from './bm25.ts';
import { namesIn } from './names.ts';
import type { Piece, Search } from './pieces.ts';
import { type Query, queryOf } from './query.ts';

const SEEDS = 4;
const TOKENS_A_SEED = 350;
const SEED_FADE = 0.9;

// A seed that holds the whole query needs no second hop; one that lacks two fifths of it does.
const LEAST_NEED = 0.1;
const FULL_NEED = 0.5;

// What makes a good next piece: a tie to the seed, words of the query that the seed lacks, and above all both.
const TIE = 0.7;
const ADDS = 0.2;
const TIE_AND_ADDS = 0.8;

// Beside that, what a piece keeps of its own score, and gains for having both.
const DIRECT = 0.7;
const BOTH = 0.2;

// A long piece takes the room of several.
const USUAL_WORDS = 40;
const THRIFT = 0.15;

/** Ties are measured against the firmest, or against this when all are weak. */
const FIRM_TIE = 1.5;
const NAME_LENGTH = 0.7;
const OTHER_NAMES = 0.15;
const ABOUT = 0.7;

/**
 * Rescores pieces for a question of several hops, which names only its first. The best piece so far becomes a seed, and
 * lifts the pieces of other documents that share its names; a lifted piece may be the next seed.
 */
export function followNames({ query, matches, pieces }: Search, direct: Float64Array, tokens: number): Float64Array {
  const found = [...matches.values()].filter(({ entries }) => entries.length > 0);
  const scores = direct.slice();
  const owns = direct.map((score, at) => {
    const named = score && namedByQuery(pieces[at] as Piece, query, matches);
    return DIRECT * score + (1 - DIRECT * score) * named;
  });
  const thrift = pieces.map(({ body }) => (USUAL_WORDS / Math.max(USUAL_WORDS, body.words.length)) ** THRIFT);
  const hops = new Float64Array(pieces.length);
  const seeds = new Map<number, number>();
  let trust = 1;
  while (seeds.size < Math.min(SEEDS, tokens / TOKENS_A_SEED)) {
    const [next] = top(scores, 1);
    if (next === undefined) break;
    trust = Math.min(trust, scores[next] as number);
    seeds.set(next, trust);

    const seed = pieces[next] as Piece;
    const held = heldFeatures(query, seed.body, seed.label);
    const lacking = found.filter(({ feature }) => !held.has(feature));
    const adds = scaled(scoreEntries(lacking, pieces.length), 1);
    const ties = scaled(tiesTo(seed, pieces, query), FIRM_TIE);
    const need = Math.min(1, (worthOf(lacking) / worthOf(found) + LEAST_NEED) / FULL_NEED);
    for (let at = 0; at < pieces.length; at++) {
      const add = adds[at] as number;
      const lift = trust * need * ((ties[at] as number) * (TIE + TIE_AND_ADDS * add) + ADDS * add);
      const hop = Math.max(hops[at] as number, lift);
      const own = owns[at] as number;
      hops[at] = hop;
      scores[at] = seeds.has(at) ? 0 : (Math.max(own, hop) + BOTH * Math.min(own, hop)) * (thrift[at] as number);
    }
    trust *= SEED_FADE;
  }
  // The seeds keep their lead.
  const rest = scaled(scores, trust).map((score) => score * trust);
  for (const [at, score] of seeds) rest[at] = score;
  return rest;
}

/** A question may start from several names. The opening of a page about a rare one is needed, however little else it matches. */
function namedByQuery({ subject, position }: Piece, query: Query, matches: Map<number, Match>): number {
  if (position > 0 || !holdsPhrase(query.sequence, subject)) return 0;
  const rarity = Math.max(...[...subject, ...pairs(subject)].map((feature) => matches.get(feature)?.rarity ?? 0));
  return Math.min(0.9, 1.5 * rarity ** 2);
}

/** A rare name ties more than a common one, and a page about the name more than a mention. The query's own words tie nothing. */
function tiesTo(seed: Piece, pieces: Piece[], query: Query): Float64Array {
  const isNew = (feature: number): boolean => !query.features.has(feature);
  const features = new Map<number, number>();
  const names = [seed.subject, ...namesIn(seed.text).map((name) => analyse(name).words)].map((words) => {
    const own = [...words, ...pairs(words)].filter((feature) => isNew(feature) && !features.has(feature));
    for (const feature of own) features.set(feature, own.length ** -NAME_LENGTH);
    return own;
  });
  const matches = findMatches(pieces, queryOf(features));
  const all = scoreEntries(matches.values(), pieces.length);
  const best = new Float64Array(pieces.length);
  for (const name of names) {
    const parts = name.map((feature) => matches.get(feature) as Match);
    const scores = scoreEntries(parts, pieces.length);
    for (const { entries } of parts)
      for (const at of entries) best[at] = Math.max(best[at] as number, scores[at] as number);
  }
  const mentioned = new Set(seed.body.words);
  return best.map((score, at) => {
    const { subject, position } = pieces[at] as Piece;
    if (subject === seed.subject) return 0;
    const opensItsPage =
      position === 0 && mentioned.has(subject[0] ?? 0) && subject.some(isNew) && holdsPhrase(seed.body.words, subject);
    return score + OTHER_NAMES * ((all[at] as number) - score) + (opensItsPage ? ABOUT : 0);
  });
}

function worthOf(matches: Match[]): number {
  return matches.reduce((sum, { worth }) => sum + worth, 0);
}
