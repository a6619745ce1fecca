import { checkClaim } from '../evidence/claims/check-claim.ts';
import { readFigures, statesFigure } from '../evidence/claims/figures.ts';
import { plainText } from '../evidence/claims/plain-text.ts';
import type { Claim } from '../reports/claims.ts';
import { couldShow, type Exhibit, exhibit, type Numbered } from './exhibit.ts';
import type { Passage } from './passages.ts';

export type Comparison =
  | { verdict: 'supported'; exhibit: Exhibit }
  | { verdict: 'unsupported' }
  /** At most one exhibit from the cited passages and one from elsewhere, the closer first. */
  | { verdict: 'doubtful'; exhibits: Exhibit[] };

const WHOLE_PASSAGE_LENGTH = 900;
const LEAST_OVERLAP = 0.4;

/** Code's half of the check: against the passages that a claim cites, and then against all that was read. */
export function compare(claim: Claim, passages: Passage[]): Comparison {
  const numbered = passages.map((passage, index) => ({ ...passage, number: index + 1 }));
  const cited = numbered.filter(({ number }) => claim.citations.some(({ source }) => source === number));

  const own = look(claim.text, cited);
  if (own.verdict === 'supported' && own.exhibit) return { verdict: 'supported', exhibit: own.exhibit };
  const any = look(claim.text, numbered);
  if (any.verdict === 'supported' && any.exhibit) return { verdict: 'supported', exhibit: any.exhibit };
  if (any.verdict === 'unsupported' && (own.verdict === 'unsupported' || !own.exhibit))
    return { verdict: 'unsupported' };

  // A claim in another language may share no word with its passage. The judge then reads the passage itself.
  const first =
    own.exhibit ?? (cited[0] && exhibit(claim.text, cited[0].text.slice(0, WHOLE_PASSAGE_LENGTH), [cited[0]]));
  const admits = (found: Exhibit): boolean => couldShow(claim.text, found, passages);
  const isElsewhere = ({ citations }: Exhibit): boolean =>
    citations.some(({ source }) => !cited.some(({ number }) => number === source));
  const [other] = (
    any.verdict === 'doubtful' && any.exhibit ? alternatives(claim.text, any.exhibit, numbered) : []
  ).filter((found) => isElsewhere(found) && isAbout(claim.text, found) && admits(found));
  const exhibits = [own.verdict === 'doubtful' && first && admits(first) && first, other]
    .filter((found) => typeof found === 'object')
    .sort((a, b) => b.overlap - a.overlap);
  // A sentence that cites nothing may be no claim at all, which only the judge can tell.
  if (exhibits.length === 0 && claim.citations.length > 0) return { verdict: 'unsupported' };
  return { verdict: 'doubtful', exhibits };
}

/**
 * Stitched together from all that was read, a quote can hold one passage's name beside another's figure.
 * So each passage has to stand alone, unless the claim sets several amounts side by side.
 */
function alternatives(claim: string, stitched: Exhibit, numbered: Numbered[]): Exhibit[] {
  if (stitched.citations.length === 1) return [stitched];
  const alone = stitched.citations.flatMap(({ source }) => {
    const { verdict, exhibit } = look(claim, numbered.slice(source - 1, source));
    return verdict === 'doubtful' && exhibit ? exhibit : [];
  });
  const amounts = readFigures(plainText(claim)).filter(({ role, incidental }) => role === 'amount' && !incidental);
  return amounts.length > 1 ? [...alone, stitched] : alone;
}

/** A pointer is moved only to a quote that has more than a stray word in common with the claim. */
function isAbout(claim: string, { overlap }: Exhibit): boolean {
  return overlap >= LEAST_OVERLAP || statesFigure(claim);
}

function look(claim: string, passages: Numbered[]): { verdict: Comparison['verdict']; exhibit?: Exhibit } {
  const texts = passages.map(({ text }) => text);
  const { verdict, quote, passages: used } = checkClaim(claim, texts);
  const from = used.flatMap((index) => passages[index] ?? []);
  return { verdict, exhibit: quote === undefined ? undefined : exhibit(claim, quote, from) };
}
