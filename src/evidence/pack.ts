import { analyse } from './analyse.ts';
import { DENIAL } from './claims/cues.ts';
import { repeats, type Wording, wordingOf } from './copies.ts';
import { excerpt } from './excerpt.ts';
import type { Piece } from './pieces.ts';
import type { Ranking } from './rank.ts';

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

export interface Candidate {
  piece: Piece;
  document: number;
}

/** One query's claim on the budget. */
interface Voice {
  waiting: (Candidate & { score: number })[];
  unitScores: Ranking['unitScores'];
  /** How well its best pieces cover it. A query that found little gets little. */
  strength: number;
  spent: number;
}

/** What a document's pieces lose of their score once it has had the whole budget. */
const CROWDING = 0.4;
const LOOK_AHEAD = 30;
const MAX_MISFITS = 6;

// The best piece may take over half of a query's tokens. Doubtful ones are cut to a sentence or two, unless there is room to spare.
const BEST_SHARE = 0.6;
const DOUBT = 3;
const TIGHT_TOKENS = 400;
const SPARE_SHARE = 0.4;

/** Fills the budget, giving each turn to the query that is owed most. */
export function pack(candidates: Candidate[], rankings: Ranking[], { tokens, overhead }: Budget): Passage[] {
  const voices = [...rankings.map((ranking) => voiceOf(ranking, candidates)), openings(candidates, tokens)];
  const perQuery = tokens / (rankings.length || 1);
  // Nothing is cut when everything may fit. A token is about four characters.
  const characters = candidates.reduce((sum, { piece }) => sum + piece.text.length, 0);
  const whole = characters < tokens * 4 ? tokens : 0;
  const passages: Passage[] = [];
  const said: Wording[] = [];
  const tried = new Set<Piece>();
  const spentOn = new Map<number, number>();
  const worth = ({ score, document }: Voice['waiting'][number]): number =>
    score * (1 - CROWDING * ((spentOn.get(document) ?? 0) / tokens) ** 2);

  let left = tokens;
  let misfits = 0;
  while (misfits < MAX_MISFITS) {
    const [voice] = voices.filter(({ waiting }) => waiting.length > 0).sort((a, b) => owed(b) - owed(a));
    if (!voice) break;
    const next = voice.waiting
      .slice(0, LOOK_AHEAD)
      .reduce((best, other) => (worth(other) > worth(best) ? other : best));
    voice.waiting.splice(voice.waiting.indexOf(next), 1);
    const { piece, document, score } = next;
    if (tried.has(piece)) continue;
    tried.add(piece);

    const heading = headingOf(piece);
    // Even with no prompt around them, passages need a line break between them.
    const around =
      (overhead?.passage(heading) ?? 1) + (spentOn.has(document) ? 0 : (overhead?.document(document) ?? 0));
    const aim = Math.max(perQuery * BEST_SHARE * score ** DOUBT, (perQuery - TIGHT_TOKENS) * SPARE_SHARE, whole);
    const kept = excerpt(piece, voice.unitScores, { aim, limit: left - around });
    if (!kept) {
      misfits++;
      continue;
    }
    const analysis = analyse(kept.text);
    const wording = wordingOf(kept.text, analysis);
    if (said.some((earlier) => repeats(wording, earlier))) continue;
    said.push(wording);

    const cost = kept.tokens + around;
    left -= cost;
    voice.spent += cost;
    spentOn.set(document, (spentOn.get(document) ?? 0) + cost);
    passages.push({
      document,
      heading,
      text: kept.text,
      relevance: rankings.map(({ relevance }) => relevance(piece, analysis)),
    });
  }
  return passages;
}

/** The nearest heading, after any above it that turns its meaning round, such as "Myths". */
function headingOf({ headings }: Piece): string | undefined {
  return headings.filter((name, at) => at === headings.length - 1 || DENIAL.test(name)).join(': ') || undefined;
}

function voiceOf({ best, unitScores, relevance }: Ranking, candidates: Candidate[]): Voice {
  const waiting = best.map(({ at, score }) => ({ ...(candidates[at] as Candidate), score }));
  const strength = Math.max(0.01, ...waiting.slice(0, 3).map(({ piece }) => relevance(piece, piece.body)));
  return { waiting, unitScores, strength, spent: 0 };
}

/** Room that no query claims goes to the documents from their start, since "summarise this" matches nothing. */
function openings(candidates: Candidate[], tokens: number): Voice {
  const waiting = candidates
    .toSorted((a, b) => a.piece.position - b.piece.position)
    .slice(0, tokens)
    .map(({ piece, document }) => ({ piece, document, score: 1 }));
  return { waiting, unitScores: () => [1], strength: 0, spent: 0 };
}

function owed({ strength, spent, waiting }: Voice): number {
  return (strength * (waiting[0]?.score ?? 0)) ** 2 / (spent + 10);
}
