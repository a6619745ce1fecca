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
  figures: () => Figure[];
  /** The first row of its table. */
  header: Statement | undefined;
  /** The heading, or the line ending in a colon, that it stands under. */
  leadIn: Statement | undefined;
  /** Whether it is the rest of a sentence that was too long to quote. */
  continues: boolean;
}

export const MAX_QUOTE_LENGTH = 600;
const PIECE_LENGTH = 280;
const TABLE_RULE = /^\|[ :|-]*$/;

// A report checks dozens of claims against the same passages, and reading them is most of the work.
const REMEMBERED_LENGTH = 500_000;
const remembered = new Map<string, Statement[]>();
let rememberedLength = 0;

export function statementsOf(passage: string): Statement[] {
  const known = remembered.get(passage);
  if (known) return known;
  const statements = readStatements(passage);
  if (rememberedLength > REMEMBERED_LENGTH) {
    remembered.clear();
    rememberedLength = 0;
  }
  remembered.set(passage, statements);
  rememberedLength += passage.length;
  return statements;
}

function readStatements(passage: string): Statement[] {
  const statements: Statement[] = [];
  let header: Statement | undefined;
  let leadIn: Statement | undefined;
  let start = 0;
  for (const end of sentenceEnds(passage)) {
    const sentence = passage.slice(start, end);
    const text = sentence.trim();
    const isRow = text.startsWith('|');
    if (!text || (isRow && passage.charAt(end) !== '\n' && end < passage.length)) continue;

    if (!isRow || /^\s*\n\s*\n/.test(sentence)) header = undefined;
    const first = statements.length;
    for (const [offset, piece] of TABLE_RULE.test(text) ? [] : pieces(text)) {
      const place = { start: end - sentence.trimStart().length + offset, header, leadIn, continues: offset > 0 };
      statements.push({ ...read(piece, header), ...place });
    }
    if (isRow) header ??= statements[first];
    if (/^#|[:：]\**$/.test(text)) leadIn = statements[first];
    start = end;
  }
  return statements;
}

function read(
  text: string,
  header: Statement | undefined,
): Pick<Statement, 'text' | 'plain' | 'folded' | 'terms' | 'figures'> {
  const plain = plainText(text);
  let figures: Figure[] | undefined;
  return {
    text,
    plain,
    folded: fold(plain),
    terms: new Set(terms(plain)),
    figures: () => (figures ??= header ? readQuote(`${header.text}\n${text}`).figures : readQuote(text).figures),
  };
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
