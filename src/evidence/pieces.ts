import { type Analysis, analyse } from './analyse.ts';
import { type Block, eachBlock, splitUnits } from './blocks.ts';
import type { Entry, Match } from './bm25.ts';
import { memoize } from './memoize.ts';
import type { Query } from './query.ts';

export interface EvidenceDocument {
  title: string;
  text: string;
  /** A mild prior for primary or recent sources: 1 is neutral, and 0.8 to 1.25 is the useful range. */
  weight?: number;
}

/** A block, ready to be ranked. */
export interface Piece extends Block, Entry {
  /** The words of its document's title that name the subject. Only pieces of one document, or of its exact copies, share this array. */
  subject: number[];
  /** Its place in its document. */
  position: number;
  // Made on first use, since few pieces get that far.
  units?: Unit[];
  tokens?: number;
}

/** A query, and where its features are among the pieces. */
export interface Search {
  query: Query;
  matches: Map<number, Match>;
  pieces: Piece[];
}

export interface Unit {
  text: string;
  body: Analysis;
}

/** Room for the pages of several reports at once. */
const MAX_KEPT_CHARACTERS = 3_000_000;

/** By text, least recently used first. */
const prepared = new Map<string, { title: string; pieces: Piece[] }>();
let keptCharacters = 0;

/** The work on recent documents is kept, so selecting again as pages arrive costs little. */
export function piecesOf({ title, text }: EvidenceDocument): Piece[] {
  const known = prepared.get(text);
  const pieces = known?.title === title ? known.pieces : [...readPieces(title, text)];
  if (!prepared.delete(text)) keptCharacters += text.length;
  prepared.set(text, { title, pieces });
  while (keptCharacters > MAX_KEPT_CHARACTERS) {
    const [oldest = ''] = prepared.keys();
    prepared.delete(oldest);
    keptCharacters -= oldest.length;
  }
  return pieces;
}

export function* readPieces(title: string, whole: string): Generator<Piece> {
  const name = title.slice(0, 300);
  const subject = analyse(subjectOf(name)).words;
  let position = 0;
  const labelOf = memoize(analyse);
  for (const { headings, header, text } of eachBlock(whole)) {
    const label = labelOf([...new Set([name, ...headings])].join('\n'));
    const body = analyse(header + text);
    yield { headings, header, text, body, label, subject, position: position++, units: undefined, tokens: undefined };
  }
}

export function unitsOf(piece: Piece): Unit[] {
  piece.units ??= splitUnits(piece.text).map((text) => ({ text, body: analyse(text) }));
  return piece.units;
}

/** "Mercury (planet) - Wikipedia" is about Mercury. */
function subjectOf(title: string): string {
  return title.split(/ [-–—|·] | ?[(（]|, /)[0] ?? '';
}
