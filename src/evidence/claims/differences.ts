import { restates } from './compare-figures.ts';
import { type Figure, readFigures } from './figures.ts';

export interface Token {
  text: string;
  /** Lower case, without accents. */
  key: string;
  figure: Figure | undefined;
  /** Whether a capital letter means nothing here. */
  opens: boolean;
}

/** A place where two texts differ. */
export interface Difference {
  claimed: Token[];
  source: Token[];
  /** The source's token just before it. */
  after: Token | undefined;
  edge: 'start' | 'end' | undefined;
}

const TOKEN = /[\u0e00-\u0e7f\u3040-\u9fff]|(?:(?![\u0e00-\u0e7f\u3040-\u9fff])[\p{L}\p{M}])+|[%$€£₹]/gu;

export function tokenize(plain: string): Token[] {
  const text = plain
    .replace(/\b(?:can't|cannot)/gi, 'can not')
    .replace(/\bwon't/gi, 'will not')
    .replace(/n't\b/gi, ' not')
    .replace(/\bn'/gi, 'ne ')
    .replace(/\bno\.? ?(?=\d)/gi, '#');
  const tokens: Token[] = [];
  let from = 0;
  for (const figure of [...readFigures(text), undefined]) {
    for (const { 0: word, index } of text.slice(from, figure?.start).matchAll(TOKEN)) {
      const opens = /(?:^|[.!?:|"]\s?)$/.test(
        text.slice(Math.max(0, from + index - 3), from + index).padStart(from + index > 0 ? 3 : 0),
      );
      tokens.push({ text: word, key: foldWord(word), figure: undefined, opens });
    }
    if (!figure) break;
    const spelling = text.slice(figure.start, figure.end);
    tokens.push({ text: spelling, key: spelling.toLowerCase(), figure, opens: figure.start === 0 });
    from = figure.end;
  }
  return tokens;
}

export function foldWord(word: string): string {
  if (/^\w*$/.test(word)) return word.toLowerCase();
  return word
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
}

function isSame(claimed: Token | undefined, source: Token | undefined): boolean {
  if (!claimed || !source) return false;
  return claimed.key === source.key || (!!claimed.figure && !!source.figure && restates(claimed.figure, source.figure));
}

/** What is left between the tokens that the two share in order. Unbroken runs count for more than stray matches. */
export function differences(claim: Token[], source: Token[]): Difference[] {
  const width = source.length + 1;
  const scores = new Uint16Array((claim.length + 1) * width);
  const best = (i: number, j: number): number => scores[i * width + j] ?? 0;
  const matches = (i: number, j: number): boolean => isSame(claim[i], source[j]);
  const paired = (i: number, j: number): number =>
    matches(i, j) ? best(i + 1, j + 1) + 2 + Number(matches(i + 1, j + 1)) + Number(matches(i - 1, j - 1)) : -1;
  for (let i = claim.length - 1; i >= 0; i--) {
    for (let j = source.length - 1; j >= 0; j--) {
      scores[i * width + j] = Math.max(paired(i, j), best(i + 1, j), best(i, j + 1));
    }
  }

  const found: Difference[] = [];
  for (let i = 0, j = 0; i < claim.length || j < source.length; i++, j++) {
    const [fromClaim, fromSource] = [i, j];
    while (paired(i, j) < best(i, j) && (i < claim.length || j < source.length)) {
      if (j === source.length || (i < claim.length && best(i + 1, j) >= best(i, j + 1))) i++;
      else j++;
    }
    if (i === fromClaim && j === fromSource) continue;
    const edge = fromClaim === 0 ? 'start' : i === claim.length ? 'end' : undefined;
    const after = source[fromSource - 1];
    found.push({ claimed: claim.slice(fromClaim, i), source: source.slice(fromSource, j), after, edge });
  }
  return found;
}
