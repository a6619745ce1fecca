import { accountForEach } from './account-for-figures.ts';
import type { Figure } from './figures.ts';
import { type Found, fits, writeQuote } from './quote.ts';
import { type Candidate, type Feature, weigh } from './rank-statements.ts';
import { figuresOf } from './statements.ts';

const MAX_SENTENCES = 3;
const CANDIDATES = 40;
/** The share of the claim that a further sentence must add to be worth its tokens. */
const MIN_GAIN = 0.01;
/** Sentences near each other speak of the same thing; words picked from all over do not. */
const NEIGHBOUR_BONUS = 1.3;
const OTHER_PASSAGE_PENALTY = 0.6;
/** A sentence that is about the claim is a better second than one that only has a missing word. */
const RELEVANCE = 0.15;
/** Below this the claim is freely reworded, so the best sentence is less surely the right one. */
const WELL_COVERED = 0.6;
/** From here on, one plain word in a far sentence is more likely a chance match with the rewording than support. */
const NEARLY_COVERED = 0.8;
const OPERAND_CANDIDATES = 4;
const REFERS_BACK = /^(?:It|Its|He|His|She|Her|They|Their|This|These|That|Er|Sie|Он|Она|Они)\b/;

/** The fewest statements that cover the claim's rare words and figures. None, when nothing is about the claim. */
export function chooseQuote(ranked: Candidate[], figures: Figure[], everything: Found[], passages: string[]): Found[] {
  const candidates = ranked.slice(0, CANDIDATES);
  const [best] = candidates;
  if (!best || !isAboutClaim(best)) return [];

  const chosen = [best];
  while (chosen.length < MAX_SENTENCES) {
    const covered = new Set(chosen.flatMap(({ covers }) => covers));
    const coverage = weigh([...covered]);
    const next = candidates
      .map((candidate) => ({ candidate, gain: gain(candidate, covered, coverage, chosen) }))
      .filter(({ gain }) => gain >= MIN_GAIN)
      .sort((a, b) => b.gain - a.gain)
      .find(({ candidate }) => fits([...chosen, candidate], passages));
    if (!next) break;
    chosen.push(next.candidate);
  }
  return withAntecedent(withOperands(chosen, candidates, figures, everything, passages), everything, passages);
}

function isAboutClaim({ covers, score }: Candidate): boolean {
  const anchors = covers.filter(({ isAnchor }) => isAnchor).length;
  return score >= 0.2 || anchors >= 2 || (covers.length >= 2 && score >= 0.08) || (anchors === 1 && score >= 0.12);
}

function gain(candidate: Candidate, covered: Set<Feature>, coverage: number, chosen: Candidate[]): number {
  const fresh = candidate.covers.filter((feature) => !covered.has(feature));
  const added = weigh(fresh);
  if (chosen.includes(candidate) || (added === 0 && coverage >= WELL_COVERED)) return 0;
  const near = chosen.filter(({ passage }) => passage === candidate.passage);
  const isNeighbour = near.some(({ at }) => Math.abs(at - candidate.at) === 1);
  const isStray = !isNeighbour && fresh.length === 1 && !fresh[0]?.isAnchor;
  if (isStray && coverage >= NEARLY_COVERED) return 0;
  const closeness = isNeighbour ? NEIGHBOUR_BONUS : near.length > 0 ? 1 : OTHER_PASSAGE_PENALTY;
  return closeness * ((1 - RELEVANCE) * added + RELEVANCE * candidate.score);
}

/** A calculated figure is in no sentence, so the words alone may not have found what it was calculated from. */
function withOperands(
  chosen: Found[],
  candidates: Found[],
  figures: Figure[],
  everything: Found[],
  passages: string[],
): Found[] {
  const missing = (quote: Found[]): number =>
    accountForEach(figures, writeQuote(quote, passages)).filter((account) => account === 'missing').length;
  const [best] = chosen;
  const before = missing(chosen);
  if (!best || before === 0) return chosen;

  const isChosen = ({ statement }: Found): boolean => chosen.some((found) => found.statement === statement);
  const nearby = everything.filter(({ passage, at }) => passage === best.passage && Math.abs(at - best.at) === 1);
  const extras = [...nearby, ...candidates.slice(0, OPERAND_CANDIDATES)].filter(
    (found) => !isChosen(found) && figuresOf(found.statement).length > 0,
  );
  const header = best.statement.header ?? best.statement;
  const options = [
    ...extras.map((extra) => [...chosen.slice(0, MAX_SENTENCES - 1), extra]),
    everything.filter(({ passage, at }) => passage === best.passage && at >= best.at && at < best.at + MAX_SENTENCES),
    // The total of a column needs all its rows.
    everything.filter(({ statement }) => statement.header === header),
  ];
  return options.find((option) => option.length > 0 && fits(option, passages) && missing(option) < before) ?? chosen;
}

/** "It rose by a third" means nothing without the sentence before it. */
function withAntecedent(chosen: Found[], everything: Found[], passages: string[]): Found[] {
  const [best] = chosen;
  if (!best || chosen.length >= MAX_SENTENCES || !REFERS_BACK.test(best.statement.plain)) return chosen;
  if (chosen.some(({ passage, at }) => passage === best.passage && at < best.at)) return chosen;
  const before = everything.find(({ passage, at }) => passage === best.passage && at === best.at - 1);
  return before && fits([...chosen, before], passages) ? [...chosen, before] : chosen;
}
