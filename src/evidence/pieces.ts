import { type Analysis, analyse } from './analyse.ts';
import { type Block, splitBlocks, splitUnits } from './blocks.ts';
import type { Entry } from './bm25.ts';

export interface EvidenceDocument {
  title: string;
  text: string;
  /** A mild prior for primary or recent sources: 1 is neutral, and 0.8 to 1.25 is the useful range. */
  weight?: number;
}

/** A block, ready to be ranked. */
export interface Piece extends Block, Entry {
  /** The words of its document's title that name the subject. */
  subject: number[];
  /** Its place in its document. */
  position: number;
  /** Made on first use, since few pieces get that far. */
  units?: Unit[];
}

export interface Unit extends Analysis {
  text: string;
}

const prepared = new WeakMap<EvidenceDocument, { title: string; text: string; pieces: Piece[] }>();

/** The work is kept for as long as the document object lives, so selecting again as pages arrive costs little. */
export function piecesOf(document: EvidenceDocument): Piece[] {
  const { title, text } = document;
  const known = prepared.get(document);
  if (known?.text === text && known.title === title) return known.pieces;

  const name = title.slice(0, 300);
  const subject = analyse(subjectOf(name)).words;
  const pieces = splitBlocks(text).map((block, position) => ({
    ...block,
    body: analyse(block.header + block.text),
    label: analyse([...new Set([name, ...block.headings])].join('\n')),
    subject,
    position,
    units: undefined,
  }));
  prepared.set(document, { title, text, pieces });
  return pieces;
}

export function unitsOf(piece: Piece): Unit[] {
  piece.units ??= splitUnits(piece.text).map((text) => ({ text, ...analyse(text) }));
  return piece.units;
}

/** "Mercury (planet) - Wikipedia" is about Mercury. */
export function subjectOf(title: string): string {
  return title.split(/ [-–—|·] | ?[(（]|, /)[0] ?? '';
}
