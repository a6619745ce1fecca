import { Unreadable } from '../unreadable.ts';

/**
 * The rows of a CSV, which may differ in length. A quotation mark that does not enclose a whole cell is text.
 */
export function* splitCsv(text: string, delimiter: string): Generator<string[]> {
  const separator = delimiter.charCodeAt(0);
  function cellEnd(from: number): number {
    let at = from;
    while (at < text.length && text.charCodeAt(at) !== separator && text[at] !== '\n') at++;
    return at;
  }

  for (let at = 0, number = 1; at < text.length; number++) {
    const row: string[] = [];
    do {
      while (text[at] !== delimiter && (text[at] === ' ' || text[at] === '\t')) at++;
      const quoteEnd = text[at] === '"' ? closingQuote(text, at, number) + 1 : at;
      const end = cellEnd(quoteEnd);
      const isQuoted = quoteEnd > at && !text.slice(quoteEnd, end).trim();
      row.push(isQuoted ? text.slice(at + 1, quoteEnd - 1).replaceAll('""', '"') : text.slice(at, end));
      at = end + 1;
    } while (text[at - 1] === delimiter);
    yield row;
  }
}

function closingQuote(text: string, opening: number, row: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  if (at >= 0) return at;
  throw new Unreadable(`row ${row} has a quotation mark that is never closed. Close it, or export the file again.`);
}
