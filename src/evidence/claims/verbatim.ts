import { terms } from '../terms.ts';
import { DENIAL, qualifies } from './cues.ts';
import { fold } from './plain-text.ts';
import type { Found } from './quote.ts';
import type { Statement } from './statements.ts';

/** "Yes." is in many passages and confirms nothing. */
const MIN_LENGTH = 12;
const MIN_UNSPACED_LENGTH = 5;
/** A claim of more sentences goes to the judge, which bounds the search. */
const MAX_SENTENCES = 8;
/** A neighbour this short that speaks of a myth is a verdict on the sentence: "Myth 3", "Wrong again." */
const VERDICT_LENGTH = 60;
const POINTS_BACK = /^(?:But |However, )?(?:this|that|these|das|dies)/i;
const CLOSING = /[.!。।;,|[]{1,8}$/;

/**
 * A claim may be cut from a statement only where a sentence may well have ended. Other cuts go to the judge, since no
 * list could hold every way to deny a thing in every language.
 */
const CUT = /(?<=[.!?]["')]?\s|\n|\p{L}{3}\.|\.{3})(?=[^\p{Ll}\s."')])|(?<=\p{Ll}{3}\.\n)/u;
const CLAUSE_BREAK = /, (?!dass |que |что )/;

/** The statements that say the claim word for word, where nothing around them takes it back. */
export function findVerbatim(claim: string, passages: Statement[][]): Found[] | undefined {
  const wanted = fold(claim).replace(CLOSING, '');
  if (wanted.length < (/[\u3040-\ud7af]/.test(wanted) ? MIN_UNSPACED_LENGTH : MIN_LENGTH)) return undefined;
  for (const [passage, statements] of passages.entries()) {
    const run = findRun(claim, wanted, statements);
    if (run) return run.map((statement, at) => ({ statement, passage, at }));
  }
  return undefined;
}

function findRun(claim: string, wanted: string, statements: Statement[]): Statement[] | undefined {
  for (let first = 0; first < statements.length; first++) {
    const { plain, folded, continues } = statements[first] as Statement;
    const mayHold =
      folded.includes(wanted) || (folded && wanted.startsWith(folded)) || statements[first + 1]?.continues;
    const isSomeonesWords = plain.startsWith('"') && !claim.includes('"');
    if (continues || !mayHold || isSomeonesWords) continue;
    let end = first + 1;
    let text = folded;
    for (let next = statements[end]; next; next = statements[++end]) {
      if (!mayGrowInto(wanted, text, end - first) && !next.continues) break;
      text += next.folded;
    }
    const run = statements.slice(first, end);
    if (text.includes(wanted) && !isTakenBack(statements, first, end) && says(run, wanted)) return run;
  }
  return undefined;
}

function mayGrowInto(wanted: string, text: string, sentences: number): boolean {
  return sentences < MAX_SENTENCES && text.length < wanted.length && wanted.startsWith(text);
}

function isTakenBack(statements: Statement[], first: number, end: number): boolean {
  const { header, leadIns = [] } = statements[first] ?? {};
  const before = statements[first - 1]?.plain ?? '';
  const next = statements[end];
  const after = next && !next.text.startsWith('#') ? next.plain : '';
  const verdicts = [before, after].filter(({ length }) => length < VERDICT_LENGTH);
  if (POINTS_BACK.test(after)) verdicts.push(after);
  return (
    [header?.plain ?? '', ...verdicts].some((text) => DENIAL.test(text)) ||
    leadIns.some(({ plain }) => (plain.endsWith(':') ? qualifies(plain) : DENIAL.test(plain)))
  );
}

function says(run: Statement[], wanted: string): boolean {
  const parts = run
    .map(({ plain, continues }) => `${continues ? ' ' : '\0'}${plain}`)
    .join('')
    .split('\0')
    .flatMap((sentence) => sentence.split(CUT));
  const folded = parts.map(fold);
  const endsSentence = (at: number): boolean => isSentenceBreak(parts[at], parts[at + 1]);
  return folded.some((opening, first) => {
    let text = opening;
    let end = first + 1;
    while (end < parts.length && mayGrowInto(wanted, text, end - first)) text += folded[end++];
    if (text.replace(CLOSING, '') !== wanted) return false;
    const before = endsSentence(first - 1) ? '' : (parts[first - 1] ?? '');
    const after = endsSentence(end - 1) ? '' : (parts[end] ?? '');
    return !qualifies(before, before.split(CLAUSE_BREAK).at(-1)) && !qualifies(after, after.split(CLAUSE_BREAK)[0]);
  });
}

/** After "size n." or "the U.S.", a new line or a capital on a word such as "If" shows that the sentence did end. */
function isSentenceBreak(before = '', after = ''): boolean {
  const opener = /^\p{Lu}\p{Ll}*(?=,? )/u.exec(after)?.[0];
  return before.endsWith('.\n') || (/\. ?$/.test(before) && !!opener && terms(opener).length === 0);
}
