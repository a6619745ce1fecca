import { terms } from '../evidence/terms.ts';
import { claimsOf, reviseClaims } from '../reports/claims.ts';
import type { Section } from '../reports/report.ts';
import type { Passage } from '../research/passages.ts';

/**
 * "Set a timeout of 30 seconds" has a figure that no file holds, and is none the worse for it. A sentence that cites
 * nothing, and whose words are mostly not those of what was read, stays and is labelled as unchecked.
 */
export function spareAdvice(ruled: Section[], draft: Section[], passages: Passage[]): Section[] {
  const read = new Set(passages.flatMap(({ text }) => terms(text)));
  const isAdvice = (text: string): boolean => {
    const words = terms(text).filter((term) => !/\d/.test(term));
    return words.length > 1 && words.filter((word) => read.has(word)).length <= words.length / 2;
  };
  const uncited = claimsOf(draft).filter(({ citations }) => citations.length === 0);
  const advice = new Set(uncited.map(({ text }) => text).filter(isAdvice));
  return reviseClaims(ruled, (claim) =>
    claim.verdict === 'unconfirmed' && advice.has(claim.text) ? { citations: [], verdict: 'unchecked' } : claim,
  );
}
