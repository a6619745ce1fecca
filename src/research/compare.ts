import { accountForFigures } from '../evidence/claims/account-for-figures.ts';
import { checkClaim } from '../evidence/claims/check-claim.ts';
import type { Claim } from '../reports/claims.ts';
import type { Citation } from '../reports/report.ts';
import { describeSource, type Passage } from './passages.ts';

/** Words from the passages that may show a claim. */
export interface Exhibit {
  quote: string;
  /** The title, date and heading above the quote, which often hold its subject and its year. */
  origin: string;
  citations: Citation[];
  figures: 'quoted' | 'calculated' | 'missing';
}

export type Comparison =
  | { verdict: 'supported'; exhibit: Exhibit }
  | { verdict: 'unsupported' }
  /** The cited passages' exhibit comes first, then a better one from elsewhere, if there is one. */
  | { verdict: 'doubtful'; exhibits: Exhibit[] };

const WHOLE_PASSAGE_LENGTH = 900;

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
  const isElsewhere = any.exhibit?.citations.some(({ source }) => !cited.some(({ number }) => number === source));
  const exhibits = [
    own.verdict === 'doubtful' && first,
    any.verdict === 'doubtful' && isElsewhere && any.exhibit,
  ].filter((found) => typeof found === 'object');
  if (exhibits.length === 0 && cited.length > 0) return { verdict: 'unsupported' };
  const withFigures = exhibits.filter(({ figures }) => figures !== 'missing');
  return { verdict: 'doubtful', exhibits: withFigures.length > 0 ? withFigures : exhibits.slice(0, 1) };
}

type Numbered = Passage & { number: number };

function look(claim: string, passages: Numbered[]): { verdict: Comparison['verdict']; exhibit?: Exhibit } {
  const texts = passages.map(({ text }) => text);
  const { verdict, quote, passages: used } = checkClaim(claim, texts);
  const from = used.flatMap((index) => passages[index] ?? []);
  return { verdict, exhibit: quote === undefined ? undefined : exhibit(claim, quote, from) };
}

function exhibit(claim: string, quote: string, from: Numbered[]): Exhibit {
  const labels = from.map(({ source, heading }) => [describeSource(source), heading].filter(Boolean).join(', '));
  const origin = [...new Set(labels)].join('; ');
  const holder = (piece: string): Numbered | undefined =>
    from.find(({ text }) => text.includes(piece.split('\n').at(-1) ?? piece)) ?? from[0];
  const citations = from.flatMap((passage) => {
    const pieces = quote.split(' … ').filter((piece) => holder(piece) === passage);
    return pieces.length > 0 ? [{ source: passage.number, quote: pieces.join(' … ') }] : [];
  });
  const inQuote = accountForFigures(claim, quote);
  const figures = inQuote === 'quoted' ? inQuote : accountForFigures(claim, `${quote}\n\n${origin}`);
  return { quote, origin, citations, figures };
}
