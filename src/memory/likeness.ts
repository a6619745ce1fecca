import { terms } from '../evidence/terms.ts';

/** Words that, one at a time, tell nothing about anybody. */
const EVERYDAY = new Set(
  terms(`all also always any around back best big both come company current data day each early end every few find first
  get give go good help high just keep know last late latest like live long look low make market more most name need never
  new next no not now often old one only other out over own people per plan prefer price product project report same see
  since small some start still take team thing think time top two under up use user very want way week month well work year`),
);
const YEAR = /^20\d\d$/;

/** The share of the meaningful words of `part` that `whole` has too. */
export function overlap(part: string, whole: string): number {
  return shareOf(new Set(terms(part)), new Set(terms(whole)));
}

/** The words of `text` that may have come from one of `secrets`, since they are not in `known`. */
export function giveaways(text: string, secrets: string[], known: string): string[] {
  const [held, harmless] = [new Set(terms(text)), new Set(terms(known))];
  const telling = secrets.flatMap((secret) => {
    const shared = [...new Set(terms(secret))].filter((term) => held.has(term) && !harmless.has(term));
    return shared.length > 2 ? shared : shared.filter((term) => !EVERYDAY.has(term) && !YEAR.test(term));
  });
  const words = telling.length > 0 ? new Set(text.match(/[\p{L}\p{M}\p{N}]+(?:[.,]\d+)*/gu)) : [];
  return [...words].filter((word) => terms(word).some((term) => telling.includes(term)));
}

/** The text without the sentences that `isUnwanted` picks. */
export function withoutSentences(text: string, isUnwanted: (sentence: string) => boolean): string {
  return text
    .split(/(?<=[.!?]\s|[。\n])/)
    .filter((sentence) => !isUnwanted(sentence))
    .join('');
}

/** Makes a test of whether any text inside a JSON value says one of the facts, in its words or nearly. */
export function repeatsAny(facts: string[]): (value: unknown) => boolean {
  const wanted = facts.flatMap((fact) =>
    sentencesOf(fact).filter(({ size }, _, all) => size > 2 || (size > 1 && all.length === 1)),
  );
  const isRepeat = (text: string): boolean =>
    facts.some((fact) => (/\s/.test(fact) ? text.includes(fact) : text.split(/[\s“”]/).includes(fact))) ||
    sentencesOf(text).some((held) => wanted.some((words) => shareOf(words, held) >= 0.7));
  const search = (value: unknown): boolean =>
    typeof value === 'string' ? isRepeat(value) : typeof value === 'object' && Object.values(value ?? {}).some(search);
  return search;
}

function sentencesOf(text: string): Set<string>[] {
  return text.split(/(?<=[.!?])\s+|[\n。]/).map((sentence) => new Set(terms(sentence)));
}

function shareOf(words: Set<string>, held: Set<string>): number {
  return [...words].filter((word) => held.has(word)).length / Math.max(1, words.size);
}
