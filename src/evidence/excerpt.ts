import { countTokens } from '../model/tokens.ts';
import { type Piece, unitsOf } from './pieces.ts';

/** The whole piece if it fits the aim; else its best sentence, with as many neighbours as do. Never more than the limit. */
export function excerpt(
  piece: Piece,
  scoreUnits: (piece: Piece) => number[],
  { aim, limit }: { aim: number; limit: number },
): { text: string; tokens: number } | undefined {
  const whole = piece.header + piece.text;
  piece.tokens ??= countTokens(whole);
  const room = Math.min(aim, limit);
  if (piece.tokens <= room) return { text: whole, tokens: piece.tokens };

  const units = unitsOf(piece).map(({ text }) => text);
  const scores = scoreUnits(piece);
  const span = (from: number, to: number): string => piece.header + units.slice(from, to).join('').trim();
  const best = scores.indexOf(Math.max(...scores));
  const spans = [span(best, best + 1)];
  for (let from = best, to = best + 1; to - from < units.length; ) {
    if ((scores[from - 1] ?? -1) > (scores[to] ?? -1)) from--;
    else to++;
    // Counting is slow, so length picks the spans and a count has the last word.
    if (span(from, to).length / whole.length > room / piece.tokens) break;
    spans.unshift(span(from, to));
  }
  for (const text of spans) {
    const tokens = countTokens(text);
    if (tokens <= limit) return { text, tokens };
  }
  return undefined;
}
