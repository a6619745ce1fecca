import { memoize } from '../memoize.ts';
import { sentenceEnds } from '../sentences.ts';
import { terms } from '../terms.ts';
import { readQuote } from './account-for-figures.ts';
import type { Figure } from './figures.ts';
import { fold, plainText } from './plain-text.ts';

/** A sentence, heading, list item or table row of a passage. */
export interface Statement {
  /** A verbatim slice of the passage, from `start`. */
  text: string;
  start: number;
  plain: string;
  folded: string;
  terms: Set<string>;
  /** Read on first use, by `figuresOf`. */
  figures: Figure[] | undefined;
  /** The first row of its table. */
  header: Statement | undefined;
  /** The headings that it stands under, and the line ending in a colon that introduces it. */
  leadIns: Statement[];
  /** Whether it is the rest of a sentence that was too long to quote. */
  continues: boolean;
}

export const MAX_QUOTE_LENGTH = 600;
const PIECE_LENGTH = 280;
const NEW_PARAGRAPH = /^\s{0,8}\n(?![\s|*+•-]|\d{1,3}[.)] )/;
/** Below the six levels of headings. */
const COLON_DEPTH = 7;
const TABLE_RULE = /^\|[ :|-]*$/;

export const statementsOf = memoize(readStatements);

function readStatements(passage: string): Statement[] {
  const statements: Statement[] = [];
  let header: Statement | undefined;
  let outline: Statement[] = [];
  let start = 0;
  for (const end of sentenceEnds(passage)) {
    const sentence = passage.slice(start, end);
    const text = sentence.trim();
    const isRow = text.startsWith('|');
    // A row is one statement, whatever stops its cells hold.
    if (isRow && passage.charAt(end) !== '\n' && end < passage.length) continue;

    if (!isRow) header = undefined;
    // A colon introduces one paragraph, or a list.
    const endsIntroduced = NEW_PARAGRAPH.test(sentence) && outline.at(-1) !== statements.at(-1);
    if (endsIntroduced) outline = outline.filter((outer) => depth(outer) < COLON_DEPTH);
    const first = statements.length;
    for (const [offset, piece] of !text || TABLE_RULE.test(text) ? [] : pieces(text)) {
      const start = end - sentence.trimStart().length + offset;
      statements.push(read(piece, { start, header, leadIns: outline, continues: offset > 0 }));
    }
    if (isRow) header ??= statements[first];
    const leadIn = /^#|[:：]\*{0,3}$/.test(text) && statements[first];
    if (leadIn) outline = [...outline.filter((outer) => depth(outer) < depth(leadIn)), leadIn];
    start = end;
  }
  return statements;
}

function depth({ text }: Statement): number {
  return /^#{1,6}/.exec(text)?.[0].length ?? COLON_DEPTH;
}

function read(
  text: string,
  { start, header, leadIns, continues }: Pick<Statement, 'start' | 'header' | 'leadIns' | 'continues'>,
): Statement {
  const plain = plainText(text);
  return {
    text,
    start,
    header,
    leadIns,
    continues,
    plain,
    folded: fold(plain),
    terms: new Set(terms(plain)),
    figures: undefined,
  };
}

export function figuresOf(statement: Statement): Figure[] {
  const { header, text } = statement;
  statement.figures ??= readQuote(header ? `${header.text}\n${text}` : text).figures;
  return statement.figures;
}

/** A sentence that no quote could hold is cut at clauses, or else at spaces. */
function* pieces(sentence: string): Generator<[offset: number, text: string]> {
  let offset = 0;
  while (sentence.length > MAX_QUOTE_LENGTH && sentence.length - offset > PIECE_LENGTH) {
    const window = sentence.slice(offset, offset + PIECE_LENGTH);
    const piece = (/^.{100,}(?:[,;:|]\s|[，；、])/s.exec(window) ?? /^.{100,}\s/s.exec(window))?.[0];
    const text = piece ?? window.replace(/[\ud800-\udbff]$/, '');
    yield [offset, text.trimEnd()];
    offset += text.length;
  }
  yield [offset, sentence.slice(offset)];
}
