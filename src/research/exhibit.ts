import { accountForEach, type FigureAccount } from '../evidence/claims/account-for-figures.ts';
import { type Figure, readFigures } from '../evidence/claims/figures.ts';
import { plainText } from '../evidence/claims/plain-text.ts';
import { terms } from '../evidence/terms.ts';
import type { Citation } from '../reports/report.ts';
import { swapsName } from './names.ts';
import { describeSource, type Passage } from './passages.ts';

/** Words from the passages that may show a claim. */
export interface Exhibit {
  quote: string;
  /** The title, date and heading above the quote, which often hold its subject and its year. */
  origin: string;
  citations: Citation[];
  figures: FigureAccount;
  /** The share of the claim's words that the quote and its origin hold. */
  overlap: number;
}

export type Numbered = Passage & { number: number };

export function exhibit(claim: string, quote: string, from: Numbered[]): Exhibit {
  const labels = from.map(({ source, heading }) =>
    [describeSource(source), heading !== source.title && heading].filter(Boolean).join(', '),
  );
  const origin = [...new Set(labels)].join('; ');
  const holder = (piece: string): Numbered | undefined =>
    from.find(({ text }) => text.includes(piece.split('\n').at(-1) ?? piece)) ?? from[0];
  const citations = from.flatMap((passage) => {
    const pieces = quote.split(' … ').filter((piece) => holder(piece) === passage);
    return pieces.length > 0 ? [{ source: passage.number, quote: pieces.join(' … ') }] : [];
  });
  const held = new Set(terms(`${quote} ${origin}`));
  const claimed = terms(claim);
  const overlap = claimed.filter((term) => held.has(term)).length / (claimed.length || 1);
  return { quote, origin, citations, figures: accountFor(claim, quote, origin), overlap };
}

/**
 * What stands above a quote may lend it a year, unless the claim puts that in place of the quote's own, and the number
 * in a name such as "Model 3". No other figure of a title or a date is evidence.
 */
function accountFor(claim: string, quote: string, origin: string): FigureAccount {
  const plain = plainText(claim);
  const figures = readFigures(plain);
  const inQuote = accountForEach(figures, quote);
  if (inQuote.every((account) => account === 'quoted')) return 'quoted';
  const inOrigin = accountForEach(figures, origin);
  const lendsYear =
    !readFigures(plainText(quote)).some(({ role }) => role === 'year') ||
    figures.some(({ role }, at) => role === 'year' && inQuote[at] === 'quoted');

  function isLent({ role, unit, incidental, start, end }: Figure, at: number): boolean {
    if (incidental || unit || inOrigin[at] !== 'quoted') return false;
    if (role === 'year') return lendsYear;
    const name = /\p{L}*\p{Lu}\p{L}* $/u.exec(plain.slice(Math.max(0, start - 30), start))?.[0];
    return name !== undefined && plainText(origin).includes(name + plain.slice(start, end));
  }
  const accounts = figures.flatMap((figure, at) => (isLent(figure, at) ? [] : inQuote[at]));
  return (['missing', 'calculated'] as const).find((account) => accounts.includes(account)) ?? 'quoted';
}

/** A judge can be careless, so it is shown no quote that lacks the claim's figures or has another name in its place. */
export function couldShow(claim: string, { quote, origin, citations, figures }: Exhibit, passages: Passage[]): boolean {
  const around = citations.map(({ source }) => passages[source - 1]?.text);
  return figures !== 'missing' && !swapsName(claim, quote, [origin, ...around].join('\n'), passages);
}
