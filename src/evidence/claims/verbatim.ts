import { DENIAL, qualifies } from './cues.ts';
import type { Statement } from './statements.ts';

/** "Yes." is in many passages and confirms nothing. */
const MIN_LENGTH = 12;
const MIN_UNSPACED_LENGTH = 5;
/** A neighbour this short that speaks of a myth is a verdict on the sentence: "Myth 3", "This is false." */
const VERDICT_LENGTH = 60;

/** What two spellings of a sentence share. Signs and question marks stay, and so does the case of "5 mW". */
function fold(plain: string): string {
  return plain
    .replace(/(?<!\d\s?[A-Za-z]?)\p{Lu}+/gu, (capitals) => capitals.toLowerCase())
    .replace(/"|(?<![a-z\d])'|'(?![a-z\d])/g, '')
    .replace(/(?<=\d)\s+(?=\d)/g, '_')
    .replace(/\s+/g, '');
}

/**
 * The statements that say the claim word for word. A cut from a sentence counts only when it drops a clause that is
 * known to be harmless, since no list could hold every way to deny a thing in every language.
 */
export function findVerbatim(
  claim: string,
  statements: Statement[],
  mayHold: (statement: Statement) => boolean,
): Statement[] | undefined {
  const wanted = fold(claim).replace(/^\||[.!。।;,|]+$/g, '');
  if (wanted.length < (/[\u3040-\ud7af]/.test(wanted) ? MIN_UNSPACED_LENGTH : MIN_LENGTH)) return undefined;

  for (const [first, statement] of statements.entries()) {
    if (statement.continues || !mayHold(statement)) continue;
    let text = fold(statement.plain).replace(/^\|/, '');
    let end = first + 1;
    for (
      let next = statements[end];
      next && (next.continues || (text.length < wanted.length && wanted.startsWith(text)));
      next = statements[++end]
    ) {
      text += fold(next.plain);
    }
    const run = statements.slice(first, end);
    if (!text.startsWith(wanted) || !isHarmless(text.slice(wanted.length), run)) continue;
    const neighbours = [statements[first - 1], statements[end]].filter(
      (near) => near && near.plain.length < VERDICT_LENGTH,
    );
    if (![statement.leadIn, statement.header, ...neighbours].some((near) => near && DENIAL.test(near.plain)))
      return run;
  }
  return undefined;
}

function isHarmless(dropped: string, run: Statement[]): boolean {
  if (/^[.!。।;,|]*$/.test(dropped)) return true;
  const sentence = run.map(({ plain }) => plain).join(' ');
  const clause = [...sentence.matchAll(/, (?:and|which|while|making|up from|down from) /g)].find(
    ({ index }) => fold(sentence.slice(index)) === dropped,
  );
  return clause !== undefined && !qualifies(sentence.slice(clause.index));
}
