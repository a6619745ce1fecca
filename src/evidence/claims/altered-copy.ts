import { changesName } from './changed-name.ts';
import { restatesAny } from './compare-figures.ts';
import { NEGATIONS, qualifies } from './cues.ts';
import { type Difference, differences, type Token, tokenize } from './differences.ts';
import type { Figure } from './figures.ts';
import { figuresOf, type Statement } from './statements.ts';

/** Longer claims are left to the judge, which bounds the cost of aligning. */
const MAX_TOKENS = 400;
const MIN_SHARED_TOKENS = 3;
/** The share of a near-copy's tokens that may differ, besides the changed value. */
const MAX_REWORDED = 0.15;
/** What comes and goes with a negation: "does not run" for "runs", "keine" for "eine". */
const AUXILIARY = /^(?:do|does|did|an?|any|ein(?:e[mnrs]?)?|有)$/;

export interface Alteration {
  kind: 'figure' | 'name' | 'negation';
  /** Whether the change is all that sets the claim apart from the sentence. */
  isOnlyChange: boolean;
}

/** How a claim's tokens falsify a sentence that they nearly copy, if they do. */
export function findAlteration(tokens: Token[], sentence: Statement, statements: Statement[]): Alteration | undefined {
  if (tokens.length > MAX_TOKENS) return undefined;
  const all = differences(tokens, tokenize(sentence.plain));
  const inside = all.filter(({ edge, claimed }) => !edge || claimed.length > 0).map(withoutCut);
  const differing = inside.reduce((count, { claimed }) => count + claimed.length, 0);
  if (tokens.length - differing < MIN_SHARED_TOKENS) return undefined;

  for (const difference of inside) {
    if (differing - difference.claimed.length > MAX_REWORDED * tokens.length) continue;
    const isOnlyChange = all.length === 1;
    if (changesFigure(difference, statements)) return { kind: 'figure', isOnlyChange };
    if (changesName(difference, sentence, statements)) return { kind: 'name', isOnlyChange };
  }
  return flipsNegation(all) ? { kind: 'negation', isOnlyChange: true } : undefined;
}

/** At either end, the source's side also holds whatever the claim cut off. */
function withoutCut(difference: Difference): Difference {
  const { claimed, source, edge } = difference;
  if (!edge) return difference;
  return { ...difference, source: edge === 'start' ? source.slice(-claimed.length) : source.slice(0, claimed.length) };
}

function changesFigure({ claimed, source }: Difference, statements: Statement[]): boolean {
  const isFigure = ({ figure }: Token): boolean => figure !== undefined;
  if (source.length === 0 || ![...claimed, ...source].every(isFigure)) return false;
  const isStated = (figure: Figure): boolean =>
    statements.some((statement) => restatesAny(figure, figuresOf(statement)));
  return claimed.some(({ figure }) => figure && !isStated(figure));
}

function flipsNegation(all: Difference[]): boolean {
  const isNegation = ({ text }: Token): boolean => NEGATIONS.has(text.toLowerCase());
  const isCut = ({ edge, claimed, source }: Difference): boolean =>
    !!edge && claimed.length === 0 && !source.every(isNegation);
  // "X is not safe" is a fair reading of "It is a myth that X is safe".
  const dropped = all.filter(isCut).flatMap(({ source }) => source);
  if (dropped.some(isNegation) || qualifies(dropped.map(({ text }) => text).join(' '))) return false;

  const changes = all.filter((difference) => !isCut(difference));
  const claimed = changes.flatMap((change) => change.claimed);
  const source = changes.flatMap((change) => change.source);
  const stems = (tokens: Token[]): string =>
    tokens
      .filter((token) => !isNegation(token) && !AUXILIARY.test(token.key))
      .map(({ key }) => key.replace(/(?:ied|ies|ed|es|[edsy])$/, ''))
      .join(' ');
  return claimed.some(isNegation) !== source.some(isNegation) && stems(claimed) === stems(source);
}
