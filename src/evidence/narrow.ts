import { setImmediate as breathe } from 'node:timers/promises';
import { findMatches, scoreEntries, top } from './bm25.ts';
import { type EvidenceDocument, type Piece, piecesOf, readPieces } from './pieces.ts';
import { parseQuery } from './query.ts';

/** Up to this many characters, selection is quick enough to run in one go. */
const QUICK = 1_000_000;
const PIECES_A_SLICE = 100;
const PIECES_A_QUERY = 40;
/** Shared among the documents, so that short ones stay whole and "summarise this" has the start of long ones. */
const OPENING_CHARACTERS = 150_000;

const analysed = new WeakMap<object, Promise<Piece[]>>();

/**
 * Cuts a great deal of text down to its openings and what may bear on the queries, in slices between which other work
 * runs. Call it before `selectEvidence`. The analysis is kept for as long as a document's object lives.
 */
export async function narrow<Document extends { text: string }>(
  documents: Document[],
  queries: string[],
): Promise<Document[]> {
  if (documents.reduce((sum, { text }) => sum + text.length, 0) <= QUICK) return documents;
  const byDocument: Piece[][] = [];
  for (const document of documents) {
    const pieces = analysed.get(document) ?? analyseInSlices(document.text);
    analysed.set(document, pieces);
    byDocument.push(await pieces);
  }

  const all = byDocument.flat();
  const wanted = new Set<Piece | undefined>();
  for (const query of queries) {
    const scores = scoreEntries(findMatches(all, parseQuery(query)).values(), all.length);
    for (const at of top(scores, PIECES_A_QUERY)) wanted.add(all[at]);
    await breathe();
  }
  const opening = OPENING_CHARACTERS / documents.length;
  return documents.map((document, at) => {
    if (document.text.length <= opening) return document;
    let read = 0;
    const kept = byDocument[at]?.filter((piece) => {
      read += piece.text.length;
      return read <= opening || wanted.has(piece);
    });
    return { ...document, text: rejoin(kept ?? []) };
  });
}

/** Does a document's share of selection ahead of time, unless it is so long that this would hold up other work. */
export function readAhead(document: EvidenceDocument): void {
  if (document.text.length <= QUICK / 10) piecesOf(document);
}

async function analyseInSlices(text: string): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for (const piece of readPieces('', text)) if (pieces.push(piece) % PIECES_A_SLICE === 1) await breathe();
  return pieces;
}

function rejoin(pieces: Piece[]): string {
  return pieces
    .flatMap(({ headings, header, text }, at) => {
      const isUnderLast = headings.join('\n') === pieces[at - 1]?.headings.join('\n');
      const lines = isUnderLast ? [] : headings.map((name, level) => `${'#'.repeat(level + 1)} ${name}`);
      return [...lines, header + text];
    })
    .join('\n\n');
}
