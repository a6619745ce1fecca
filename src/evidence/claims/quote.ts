import { MAX_QUOTE_LENGTH, type Statement } from './statements.ts';

/** A statement, and where it stands. */
export interface Found {
  statement: Statement;
  passage: number;
  /** Its place among the passage's statements. */
  at: number;
}

/** The statements as they stand in the passages, in their order, each table row under its header. */
export function writeQuote(chosen: Found[], passages: string[]): string {
  const ordered = chosen.toSorted((a, b) => a.passage - b.passage || a.at - b.at);
  const written = new Set<Statement>();
  let quote = '';
  let last: { passage: number; end: number } | undefined;
  for (const { statement: row, passage } of ordered) {
    for (const statement of [row.header, row]) {
      if (!statement || written.has(statement)) continue;
      const gap = last?.passage === passage ? passages[passage]?.slice(last.end, statement.start) : undefined;
      const isAdjacent = gap !== undefined && /^\s{0,4}$/.test(gap);
      quote += `${isAdjacent ? gap : last ? ' … ' : ''}${statement.text}`;
      written.add(statement);
      last = { passage, end: statement.start + statement.text.length };
    }
  }
  return quote;
}

export function fits(chosen: Found[], passages: string[]): boolean {
  return writeQuote(chosen, passages).length <= MAX_QUOTE_LENGTH;
}

/** Only a very long sentence, or a row under a very wide header, is ever over the limit. */
export function clip(quote: string): string {
  return quote.length <= MAX_QUOTE_LENGTH
    ? quote
    : quote.slice(0, MAX_QUOTE_LENGTH).replace(/(?: …)?\s\S{0,40}$|[\ud800-\udbff]$/, '');
}
