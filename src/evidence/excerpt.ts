import { countTokens } from '../model/tokens.ts';
import { type Piece, unitsOf } from './pieces.ts';

/** The whole piece if it fits the aim; else its best sentence, with as many neighbours as do. Never more than the limit. */
export function excerpt(
  piece: Piece,
  scoreUnits: (piece: Piece) => number[],
  { aim, limit }: { aim: number; limit: number },
): { text: string; tokens: number } | undefined {
  const whole = piece.header + piece.text;
  const wholeTokens = countTokens(whole);
  if (wholeTokens <= Math.min(aim, limit)) return { text: whole, tokens: wholeTokens };

  const units = unitsOf(piece).map(({ text }) => text);
  const scores = scoreUnits(piece);
  const span = (from: number, to: number): { text: string; tokens: number } => {
    const text = piece.header + units.slice(from, to).join('').trim();
    return { text, tokens: countTokens(text) };
  };
  let from = scores.indexOf(Math.max(...scores));
  let to = from + 1;
  let kept = span(from, to);
  while (to - from < units.length) {
    if ((scores[from - 1] ?? -1) > (scores[to] ?? -1)) from--;
    else to++;
    const wider = span(from, to);
    if (wider.tokens > Math.min(aim, limit)) break;
    kept = wider;
  }
  return kept.text && kept.tokens <= limit ? kept : undefined;
}
