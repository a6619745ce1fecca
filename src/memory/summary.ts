import { clip } from '../core/words.ts';
import { createIndex } from '../evidence/search-index.ts';

interface Line {
  author: string;
  text: string;
}

/** In characters. */
const ROOM = { matches: 1400, match: 600, gist: 1400, line: 120 };
const OPENING_LINES = 2;

const ASKS_FOR_SUMMARY =
  /summar|sum (\w+ )?up|recap|catch me up|overview|tl;?dr|(main|key) (points|takeaways)|zusammen(fass|\b)|résum|resum[aei]\b|resumen|riass|samenvat|кратко|要約|まとめ|总结|摘要|요약/i;

export function asksForSummary(question: string): boolean {
  return ASKS_FOR_SUMMARY.test(question);
}

/** The lines that bear on a query, best first. */
export function searchLines<T extends Line>(lines: T[], query: string): T[] {
  const index = createIndex<{ id: string; line: T }>(({ line }) => ({ text: line.text, title: line.author }));
  for (const [at, line] of lines.entries()) index.add({ id: `${at}`, line });
  return index.search(query).map(({ item }) => item.line);
}

/**
 * The early part of a long conversation, in order: what bears on the question at some length, and the start of its
 * first and latest lines. It is made anew for each question, so it costs no model call and keeps nothing forgotten.
 */
export function summarise(lines: Line[], question: string): string {
  const chosen = new Map<Line, string>();
  function choose(candidates: Line[], length: number, room: number): void {
    let left = room;
    for (const line of candidates.filter((each) => !chosen.has(each))) {
      const text = `${line.author}: ${clip(line.text, length)}`;
      left -= text.length;
      if (left < 0) return;
      chosen.set(line, text);
    }
  }
  choose(searchLines(lines, question), ROOM.match, ROOM.matches);
  choose([...lines.slice(0, OPENING_LINES), ...lines.slice(OPENING_LINES).reverse()], ROOM.line, ROOM.gist);
  return lines.flatMap((line) => chosen.get(line) ?? []).join('\n');
}
