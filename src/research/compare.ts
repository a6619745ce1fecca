import { splitUnits } from '../evidence/blocks.ts';
import { checkClaim } from '../evidence/claims/check-claim.ts';
import { DENIAL } from '../evidence/claims/cues.ts';
import { readFigures, statesFigure } from '../evidence/claims/figures.ts';
import { plainText } from '../evidence/claims/plain-text.ts';
import { terms } from '../evidence/terms.ts';
import type { Claim } from '../reports/claims.ts';
import { guessLanguage } from '../reports/languages.ts';
import { couldShow, type Exhibit, exhibit, type Numbered } from './exhibit.ts';
import { LETTERS } from './judging-prompts.ts';
import { heldBy, subjectsOf } from './names.ts';
import { type Passage, sourceKey } from './passages.ts';

export type Comparison =
  | { verdict: 'supported'; exhibit: Exhibit }
  | { verdict: 'unsupported' }
  /** Exhibits from the cited passages and at most one from elsewhere, the closest first. */
  | { verdict: 'doubtful'; exhibits: Exhibit[] };

const PIECE_LENGTH = 700;
const LEAST_OVERLAP = 0.4;

/** Code's half of the check: against the passages that a claim cites, and then against the rest of what was read. */
export function compare(claim: Claim, passages: Passage[]): Comparison {
  const numbered = passages.map(({ source, heading, text }, index) => ({ source, heading, text, number: index + 1 }));
  const marks = claim.coveredBy ?? claim.citations;
  const cited = numbered.filter(({ number }) => marks.some(({ source }) => source === number));

  const own = look(claim.text, cited);
  if (own.verdict === 'supported' && own.exhibit) return { verdict: 'supported', exhibit: own.exhibit };
  const any = look(claim.text, speaksTo(claim.text, own.exhibit) ? sameSubject(claim.text, cited, numbered) : numbered);
  if (any.verdict === 'supported' && any.exhibit) return { verdict: 'supported', exhibit: any.exhibit };
  if (any.verdict === 'unsupported' && (own.verdict === 'unsupported' || !own.exhibit))
    return { verdict: 'unsupported' };

  const admits = (found: Exhibit): boolean => couldShow(claim.text, found, passages);
  const isElsewhere = ({ citations }: Exhibit): boolean =>
    citations.some(({ source }) => !cited.some(({ number }) => number === source));
  const fromCited = own.verdict === 'doubtful' ? quotesFrom(cited, claim.text, own.exhibit).filter(admits) : [];
  const uncited = numbered.filter((passage) => !cited.includes(passage));
  const others = (any.verdict === 'doubtful' && any.exhibit ? alternatives(claim.text, any.exhibit, uncited) : [])
    .filter((found) => isElsewhere(found) && fromCited.every((shown) => addsTo(found, shown)))
    .filter((found) => isAbout(claim.text, found) && admits(found));
  const exhibits = [...fromCited.slice(0, LETTERS.length - 1), ...others.slice(0, 1)];
  // A sentence that cites nothing may be no claim at all, which only the judge can tell.
  if (exhibits.length === 0 && claim.citations.length > 0) return { verdict: 'unsupported' };
  return { verdict: 'doubtful', exhibits: exhibits.sort((a, b) => b.overlap - a.overlap) };
}

/** Whether the quote is on the claim's own point, whatever its figures. */
function speaksTo(claim: string, found: Exhibit | undefined): boolean {
  const words = terms(claim).filter((term) => !/\d/.test(term));
  return found !== undefined && words.filter(heldBy(found.quote)).length >= words.length / 2;
}

/** "Revenue rose 5%" may stand word for word on another company's page. Another source has to name what the claim does. */
function sameSubject(claim: string, cited: Numbered[], numbered: Numbered[]): Numbered[] {
  const subjects = subjectsOf(claim, numbered);
  const sources = new Set(cited.map(({ source }) => sourceKey(source)));
  return numbered.filter(
    ({ source, heading = '', text }) =>
      sources.has(sourceKey(source)) || subjects.some(heldBy(source.title, heading, text)),
  );
}

/** Words often cannot find the quote for a translated claim. The judge then picks it from the passages' pieces. */
function quotesFrom(cited: Numbered[], claim: string, found: Exhibit | undefined): Exhibit[] {
  if (found && isAbout(claim, found) && found.figures !== 'missing') return [found];
  if (found && cited.every(({ text }) => guessLanguage(text) === guessLanguage(claim))) return [found];
  return cited.flatMap((passage) => inPieces(passage.text).map((piece) => exhibit(claim, piece, [passage])));
}

function inPieces(text: string): string[] {
  const pieces = [''];
  for (const unit of splitUnits(text)) {
    if (`${pieces.at(-1)}${unit}`.length > PIECE_LENGTH) pieces.push('');
    pieces[pieces.length - 1] += unit;
  }
  return pieces.map((piece) => piece.trim());
}

/**
 * Stitched together from all that was read, a quote can hold one passage's name beside another's figure.
 * So each passage has to stand alone, unless the claim sets several amounts side by side.
 */
function alternatives(claim: string, stitched: Exhibit, uncited: Numbered[]): Exhibit[] {
  if (stitched.citations.length === 1) return [stitched];
  const alone = stitched.citations.flatMap(({ source }) => {
    const { verdict, exhibit } = look(
      claim,
      uncited.filter(({ number }) => number === source),
    );
    return verdict === 'doubtful' && exhibit ? exhibit : [];
  });
  const amounts = readFigures(plainText(claim)).filter(({ role, incidental }) => role === 'amount' && !incidental);
  return amounts.length > 1 ? [...alone, stitched] : alone;
}

/** The judge is spared a repeat, and beside a quote that has the figures, a much weaker one or a patchwork. */
function addsTo({ quote, origin, citations, overlap }: Exhibit, shown: Exhibit): boolean {
  if (origin === shown.origin && shown.quote.includes(quote)) return false;
  return shown.figures !== 'quoted' || (citations.length === 1 && overlap >= shown.overlap / 2);
}

/** A pointer is moved only to a quote that has more than a stray word in common with the claim. */
function isAbout(claim: string, { overlap }: Exhibit): boolean {
  return overlap >= LEAST_OVERLAP || statesFigure(claim);
}

function look(claim: string, passages: Numbered[]): { verdict: Comparison['verdict']; exhibit?: Exhibit } {
  const texts = passages.map(({ text }) => text);
  const { verdict, quote, passages: used } = checkClaim(claim, texts);
  const from = used.flatMap((index) => passages[index] ?? []);
  const found = quote === undefined ? undefined : exhibit(claim, quote, from);
  // Under a title or a heading such as "Myths", the same words may be there to be refuted.
  const isInDoubt = verdict === 'supported' && DENIAL.test(found?.origin ?? '');
  return { verdict: isInDoubt ? 'doubtful' : verdict, exhibit: found };
}
