import type { RunContext } from '../core/run-context.ts';
import { count } from '../core/words.ts';
import { statesFigure } from '../evidence/claims/figures.ts';
import { terms } from '../evidence/terms.ts';
import type { Model } from '../model/model.ts';
import { type Claim, claimsOf, reviseClaims } from '../reports/claims.ts';
import type { Section, Support, Verdict } from '../reports/report.ts';
import type { Cited } from './cite.ts';
import { compare } from './compare.ts';
import { statesAmount } from './headings.ts';
import { type Case, judge } from './judge.ts';
import type { Passage } from './passages.ts';

/** Each call repeats the judge's instructions, and a larger batch would not be back before the draft ends. */
export const BATCH = 24;
/** Fewer claims than this are not worth a call of their own. */
const LEAST_BATCH = 4;
/** With so many claims, a draft is past its summary and its key findings. */
const WELL_ON = 12;
/** So few words before a cited sentence are its label, as in "**Market size.** Sales fell [1]." */
const LABEL_WORDS = 2;

/** Checks a draft's claims against the passages, each claim once, while the rest is still being written. */
export interface Checker {
  /** Starts on a finished piece of the draft. */
  start(sections: Section[]): void;
  /** The whole draft, with a verdict on each claim. It still cites passages. */
  rule(sections: Section[]): Promise<Section[]>;
}

interface Options {
  /** When off, a draft that cites nothing has only its figures looked up, not every sentence. */
  mustCite?: boolean;
  /** Spends as few tokens as it can, and takes a little longer. */
  frugal?: boolean;
}

export function createChecker(passages: Passage[], model: Model, run: RunContext, options: Options): Checker {
  const { mustCite = true, frugal } = options;
  const seen = new Set<string>();
  const settled = new Map<string, Support>();
  const waiting: (Case & { key: string })[] = [];
  const hearings: Promise<void>[] = [];

  function take(claim: Claim): void {
    const key = keyOf(claim);
    if (seen.has(key)) return;
    seen.add(key);
    const found = compare(claim, passages);
    if (found.verdict === 'supported') settled.set(key, { verdict: 'confirmed', citations: found.exhibit.citations });
    else if (found.verdict === 'unsupported') settled.set(key, { verdict: 'unconfirmed', citations: [] });
    else waiting.push({ key, claim: claim.text, exhibits: found.exhibits, asserts: asserts(claim) });
    if (waiting.length >= BATCH) sendToJudge();
  }

  function sendToJudge(): void {
    const cases = waiting.splice(0);
    const hearing = judge(cases, model, run).then((supports) => {
      for (const [index, { key }] of cases.entries()) settled.set(key, supports[index] ?? { citations: [] });
    });
    // Its failure surfaces in `rule`, which a failed draft never reaches.
    hearing.catch(() => {});
    hearings.push(hearing);
  }

  function supportOf(claim: Claim): Support {
    const support = settled.get(keyOf(claim)) ?? { citations: [] };
    const printed = support.citations.some(({ source }) => passages[source - 1]?.source.kind === 'tool');
    return printed && support.verdict === 'confirmed' ? { ...support, verdict: 'calculated' } : support;
  }

  function start(sections: Section[]): void {
    // Deep into a draft, a main heading may be the last. Only what follows it is then left for the reader to wait on.
    const mayBeLast = seen.size >= WELL_ON && sections.some(({ heading, depth }) => heading && depth === 2);
    claimsOf(sections).filter(needsCheck).forEach(take);
    if (mayBeLast && !frugal && waiting.length >= LEAST_BATCH) sendToJudge();
  }

  async function rule(sections: Section[]): Promise<Section[]> {
    const claims = claimsOf(sections);
    // A writer that forgot to cite is not let off: every sentence is then looked up.
    const forgot = mustCite && claims.every(({ citations }) => citations.length === 0);
    for (const claim of claims) if (forgot || needsCheck(claim)) take(claim);
    if (waiting.length > 0) sendToJudge();
    await Promise.all(hearings);
    return reviseClaims(sections, supportOf);
  }

  return { start, rule };
}

/** Such as `Checked 19 claims: 18 confirmed, 1 left out`. */
export function describeCheck({ sections, leftOut }: Cited): string {
  const verdicts = claimsOf(sections).flatMap(({ verdict }) => verdict ?? []);
  const tally = (verdict: Verdict): number => verdicts.filter((given) => given === verdict).length;
  const parts = Object.entries({
    confirmed: tally('confirmed'),
    calculated: tally('calculated'),
    unchecked: tally('unchecked'),
    'left out': leftOut.length,
  }).flatMap(([word, amount]) => (amount > 0 ? [`${amount} ${word}`] : []));
  const total = verdicts.length + leftOut.length;
  return total > 0 ? `Checked ${count(total, 'claim')}: ${parts.join(', ')}` : 'Found no claims to check';
}

function needsCheck({ citations, coveredBy, text }: Claim): boolean {
  return citations.length > 0 || statesFigure(text) || (coveredBy !== undefined && terms(text).length > LABEL_WORDS);
}

function asserts({ citations, text }: Claim): boolean {
  return citations.length > 0 || statesAmount(text);
}

function keyOf({ citations, coveredBy = citations, text }: Claim): string {
  return `${citations.length} ${coveredBy.map(({ source }) => source)} ${text}`;
}
