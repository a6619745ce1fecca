import { type Claim, reviseClaims } from '../reports/claims.ts';
import type { Draft } from '../reports/parse-draft.ts';
import type { Findings, Section, Source, Support } from '../reports/report.ts';
import { checkHeadings } from './headings.ts';
import { type Passage, sourceKey } from './passages.ts';

export type Cited = Pick<Findings, 'sections' | 'sources' | 'leftOut'>;

export type Checked = Cited & { title?: string };

/**
 * Turns a draft that cites passages into text that cites sources, numbered in the order of their first use.
 * A number that no passage has cites nothing, so no source can be invented.
 */
export function cite(draft: Section[], passages: Passage[], supportOf: (claim: Claim) => Support): Cited {
  const sources: Source[] = [];
  const leftOut = new Set<string>();

  function numberOf(source: Source): number {
    return sources.findIndex((known) => sourceKey(known) === sourceKey(source)) + 1 || sources.push(source);
  }

  const sections = reviseClaims(draft, (claim) => {
    const { verdict, citations } = supportOf(claim);
    if (verdict === 'unconfirmed') return void leftOut.add(claim.text);
    return {
      verdict,
      citations: citations.flatMap(({ source: number, quote }) => {
        const passage = passages[number - 1];
        return passage ? [{ source: numberOf(passage.source), quote }] : [];
      }),
    };
  });
  return { sections, sources, leftOut: [...leftOut] };
}

/** The same for a draft whose claims have their verdicts. Its headings are then held to the claims that stood. */
export function citeChecked({ title, sections }: Draft, passages: Passage[]): Checked {
  return checkHeadings({ title, ...cite(sections, passages, (claim) => claim) }, passages);
}
