import { terms } from '../evidence/terms.ts';
import { type Claim, reviseClaims } from '../reports/claims.ts';
import type { Section } from '../reports/report.ts';

/** The share of new words that is only rewording, when two sentences rest on the same quote. */
const REWORDING = 0.4;

/** Sections that were written apart, without the sentences that one of them repeats from an earlier one. */
export function withoutRepeats(bodies: Section[][]): Section[][] {
  const said: Claim[] = [];
  return bodies.map((body) => {
    const earlier = said.map((claim) => ({ quote: quoteOf(claim), held: new Set(terms(claim.text)) }));
    return reviseClaims(body, (claim) => {
      if (claim.citations.length === 0) return claim;
      const words = terms(claim.text);
      const isRepeat = earlier.some(({ quote, held }) => {
        const added = words.filter((word) => !held.has(word));
        // One word may be all the news: another year, another country.
        if (quote !== quoteOf(claim)) return added.length === 0 && words.length > 3;
        return !added.some((word) => /\d/.test(word)) && added.length <= REWORDING * words.length;
      });
      if (isRepeat) return undefined;
      said.push(claim);
      return claim;
    });
  });
}

function quoteOf({ citations }: Claim): string {
  return citations.map(({ quote }) => quote).join(' … ');
}
