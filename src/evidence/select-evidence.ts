import { repeats, type Wording, wordingOf } from './copies.ts';
import { excerpt } from './excerpt.ts';
import { type EvidenceDocument, type Piece, piecesOf } from './pieces.ts';
import { type Ranking, rank } from './rank.ts';

export type { EvidenceDocument };

export interface Passage {
  /** The index of its document. */
  document: number;
  heading?: string;
  text: string;
  /** For each query, from 0 to 1, how much of it the passage covers with its heading and title. */
  relevance: number[];
}

export interface Budget {
  tokens: number;
  /** Tokens that a prompt spends around each passage, and once on each document that it quotes. */
  overhead?: { passage(heading: string | undefined): number; document(index: number): number };
}

interface Candidate {
  piece: Piece;
  document: number;
}

/** One query's claim on the budget. */
interface Voice {
  waiting: (Candidate & { score: number })[];
  unitScores: Ranking['unitScores'];
  /** How well its best passage covers it. A query that found little gets little. */
  strength: number;
  spent: number;
}

const EVIDENCE = 0.4;
const FIRST_SHARE = 0.4;
const SHARE = 0.25;
const CROWDING = 0.3;
const MAX_MISFITS = 6;

/** Whether any of the passages bears on the query with this index. */
export function hasEvidence(passages: Passage[], query: number): boolean {
  return passages.some(({ relevance }) => (relevance[query] ?? 0) >= EVIDENCE);
}

/** The passages that best answer the queries within the budget, best first. */
export function selectEvidence(documents: EvidenceDocument[], queries: string[], budget: Budget): Passage[] {
  const candidates = documents.flatMap((source, document) => piecesOf(source).map((piece) => ({ piece, document })));
  const pieces = candidates.map(({ piece }) => piece);
  const weights = candidates.map(({ document }) => documents[document]?.weight ?? 1);
  const rankings = queries.map((query) => rank(pieces, weights, query, 50 + Math.ceil(budget.tokens / 20)));
  const voices = rankings.map(({ best, unitScores, relevance }): Voice => {
    const waiting = best.map(({ piece, score }) => ({ ...(candidates[piece] as Candidate), score }));
    const strength = Math.max(0.01, ...waiting.slice(0, 3).map(({ piece }) => relevance(piece, piece.text)));
    return { waiting, unitScores, strength, spent: 0 };
  });
  // Room that no query claims goes to the documents' openings: "summarise this" matches nothing.
  const openings = candidates
    .toSorted((a, b) => a.piece.position - b.piece.position)
    .map((opening) => ({ ...opening, score: 1 }));
  const filler: Voice = { waiting: openings, unitScores: () => [1], strength: 0, spent: 0 };

  const passages: Passage[] = [];
  const said: Wording[] = [];
  const tried = new Set<Piece>();
  const spentOn = new Map<number, number>();
  let left = budget.tokens;
  for (let misfits = 0; misfits < MAX_MISFITS; ) {
    const voice = voices.filter(({ waiting }) => waiting.length > 0).sort((a, b) => due(b) - due(a))[0] ?? filler;
    const worth = ({ score, document }: Voice['waiting'][number]): number =>
      score * (1 - (CROWDING * (spentOn.get(document) ?? 0)) / budget.tokens);
    const next = voice.waiting.slice(0, 30).sort((a, b) => worth(b) - worth(a))[0];
    if (!next) break;
    voice.waiting.splice(voice.waiting.indexOf(next), 1);
    const { piece, document } = next;
    if (tried.has(piece)) continue;
    tried.add(piece);

    const heading = piece.headings.at(-1);
    const overhead =
      (budget.overhead?.passage(heading) ?? 1) +
      (spentOn.has(document) ? 0 : (budget.overhead?.document(document) ?? 0));
    const aim = budget.tokens * (passages.length === 0 ? FIRST_SHARE : SHARE);
    const kept = excerpt(piece, voice.unitScores, { aim, limit: left - overhead });
    if (!kept) {
      misfits++;
      continue;
    }
    const wording = wordingOf(kept.text);
    if (said.some((earlier) => repeats(wording, earlier))) continue;
    said.push(wording);
    const cost = kept.tokens + overhead;
    left -= cost;
    voice.spent += cost;
    spentOn.set(document, (spentOn.get(document) ?? 0) + cost);
    passages.push({
      document,
      heading,
      text: kept.text,
      relevance: rankings.map(({ relevance }) => relevance(piece, kept.text)),
    });
  }
  return passages;
}

function due({ strength, spent, waiting }: Voice): number {
  return (strength ** 2 * (waiting[0]?.score ?? 0)) / (spent + 10);
}
