import { terms } from '../terms.ts';
import { restatesAny } from './compare-figures.ts';
import type { Figure } from './figures.ts';
import type { Found } from './quote.ts';
import { figuresOf } from './statements.ts';

/** A word or a figure of the claim, weighed by how rare it is in the passages. */
export interface Feature {
  weight: number;
  /** A name or a figure, which keeps its form in another language. */
  isAnchor: boolean;
}

export interface Candidate extends Found {
  covers: Feature[];
  /** The share of the claim's weight that it covers. */
  score: number;
}

const ANCHOR_WEIGHT = 1.5;
/** A word that no passage has, as in a translated claim, says little against any one statement. */
const ABSENT_WEIGHT = 0.5;
const HALVING_LENGTH = 800;
/** Reading figures is slow. Among more statements than this, only those that share a word are searched for them. */
const MANY_STATEMENTS = 1000;

/** The statements that share anything with the claim, best first. The weights of all features add up to 1. */
export function rankStatements(claim: string, figures: Figure[], everything: Found[]): Candidate[] {
  const names = new Set(terms((claim.match(/(?<!\p{L})\p{Lu}[\p{L}\d]+/gu) ?? []).join(' ')));
  const words = [...new Set(terms(claim))].filter((term) => !/^[\d.,]+$/.test(term));
  const covered = new Map<Found, Feature[]>();
  const feature = (isAnchor: boolean, holders: Found[]): Feature => {
    const rarity = Math.log(1 + (everything.length + 4) / Math.max(1, holders.length));
    const made = {
      weight: rarity * (isAnchor ? ANCHOR_WEIGHT : 1) * (holders.length > 0 ? 1 : ABSENT_WEIGHT),
      isAnchor,
    };
    for (const holder of holders) if (!covered.get(holder)?.push(made)) covered.set(holder, [made]);
    return made;
  };
  const features = words.map((term) => feature(names.has(term), holdersOfTerm(term, everything)));
  const searched = everything.length > MANY_STATEMENTS ? [...covered.keys()] : everything;
  for (const figure of figures) features.push(feature(!figure.incidental, holdersOfFigure(figure, searched)));
  const total = weigh(features);
  for (const each of features) each.weight /= total;

  return [...covered]
    .map(([{ statement, passage, at }, covers]) => ({ statement, passage, at, covers, score: weigh(covers) }))
    .sort((a, b) => worth(b) - worth(a));
}

function holdersOfTerm(term: string, everything: Found[]): Found[] {
  return everything.filter(({ statement }) => statement.terms.has(term) || statement.header?.terms.has(term));
}

function holdersOfFigure(figure: Figure, everything: Found[]): Found[] {
  return everything.filter(({ statement }) => restatesAny(figure, figuresOf(statement)));
}

/** A long statement holds more words by chance, and costs more. */
function worth({ score, statement }: Candidate): number {
  return score / (HALVING_LENGTH + statement.text.length);
}

export function weigh(features: Feature[]): number {
  return features.reduce((sum, { weight }) => sum + weight, 0);
}
