import { DENIAL, qualifies } from './cues.ts';
import { fold } from './plain-text.ts';
import type { Statement } from './statements.ts';

/** "Yes." is in many passages and confirms nothing. */
const MIN_LENGTH = 12;
const MIN_UNSPACED_LENGTH = 5;
/** A neighbour this short that speaks of a myth is a verdict on the sentence: "Myth 3", "This is false." */
const VERDICT_LENGTH = 60;
const CLOSING = /[.!。।;,|]{1,8}$/;

/**
 * Where a claim may be cut from a sentence: at a stop that may well have ended one, or before a clause that only adds.
 * Other cuts go to the judge, since no list could hold every way to deny a thing in every language.
 */
const CUT = /(?<=[.!?]["')]?\s|\n|\p{L}{3}\.)(?=[^\p{Ll}\s."')])|(?=, (?:and|which|while|up from|down from) )/u;

/** The statements that say the claim word for word, where nothing around them takes it back. */
export function findVerbatim(claim: string, statements: Statement[]): Statement[] | undefined {
  const wanted = fold(claim).replace(CLOSING, '');
  if (wanted.length < (/[\u3040-\ud7af]/.test(wanted) ? MIN_UNSPACED_LENGTH : MIN_LENGTH)) return undefined;

  for (const [first, { folded, continues, leadIn, header }] of statements.entries()) {
    if (
      continues ||
      !(folded.includes(wanted) || (folded && wanted.startsWith(folded)) || statements[first + 1]?.continues)
    )
      continue;
    let end = first + 1;
    for (let length = folded.length; statements[end]?.continues || (statements[end] && length < wanted.length); end++) {
      length += statements[end]?.folded.length ?? 0;
    }
    const run = statements.slice(first, end);
    const neighbours = [statements[first - 1], statements[end]].filter(
      (near) => near && near.plain.length < VERDICT_LENGTH,
    );
    if (says(run, wanted) && ![leadIn, header, ...neighbours].some((near) => near && DENIAL.test(near.plain)))
      return run;
  }
  return undefined;
}

function says(run: Statement[], wanted: string): boolean {
  const parts = run
    .map(({ plain, continues }) => `${continues ? ' ' : '\0'}${plain}`)
    .join('')
    .split('\0')
    .flatMap((sentence) => sentence.split(CUT));
  const folded = parts.map(fold);
  return folded.some((opening, first) => {
    let text = opening;
    let end = first + 1;
    while (end < parts.length && text.length < wanted.length && wanted.startsWith(text)) text += folded[end++];
    if (text.replace(CLOSING, '') !== wanted) return false;
    const [before = '', after = ''] = [parts[first - 1], parts[end]];
    const isClause = after.startsWith(',');
    return (
      !qualifies(before, before.split(', ').at(-1)) &&
      !qualifies(after, isClause ? parts.slice(end).join('') : after.split(', ')[0])
    );
  });
}
