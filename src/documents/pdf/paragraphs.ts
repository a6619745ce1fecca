import { heading, pipeTable } from '../markdown.ts';
import { mostCommon } from '../most-common.ts';
import { BULLET, type Line } from './lines.ts';
import { shareColumns, toRows } from './table.ts';

const SENTENCE_END = /[.!?:。！？]["'”’)]?(?:\^\d+)?$/;
const NUMBERED = /^(?:\d+[.)]|[-–*]) /;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}。，、]/u;
const LONGEST_HEADING = 160;

/** The commonest distance between lines, in font sizes. */
function usualLeading(lines: Line[]): number {
  const steps = lines.map((line, index) => Math.round((((lines[index - 1]?.y ?? 0) - line.y) / line.size) * 10) / 10);
  return mostCommon(steps.filter((step) => step > 0.8 && step < 2.5)) || 1.2;
}

function continues(before: Line, line: Line, margin: number, leading: number): boolean {
  if (Math.abs(before.size - line.size) > 0.6 || BULLET.test(line.text)) return false;
  const ended = SENTENCE_END.test(before.text);
  const step = (before.y - line.y) / line.size;
  // The next word would have fitted on the line before, so the break was meant.
  const nextWord = (line.text.search(/ |$/) + 1) * line.size * 0.6;
  const brokeEarly = margin - before.right > Math.min(nextWord, line.size * 12);
  const lowerCase = /^\p{Ll}/u.test(line.text);
  const newColumn = step < 0;
  if (newColumn) return !ended && (lowerCase || (!brokeEarly && before.text.length > 40));
  if (step > leading * 1.25) return false;
  if (NUMBERED.test(line.text) && (ended || brokeEarly)) return false;
  if (ended) return !brokeEarly && line.left - before.left < line.size * 0.8;
  const newFont = before.font && line.font && before.font !== line.font;
  return lowerCase || !(brokeEarly && (newFont || before.right - before.left < (margin - before.left) * 0.6));
}

/** A hyphen at the end of a line is kept when the rest of the document shows the word to be a compound. */
function joinLines(lines: Line[], words: Set<string>): string {
  const pieces = lines.map(({ text }, index) => {
    const next = lines[index + 1]?.text;
    if (next === undefined || UNSPACED_SCRIPT.test(text.slice(-1))) return text;
    if (!/\S[-\u00ad]$/.test(text)) return `${text} `;
    const [start, end] = [text.slice(-40).match(/(\p{L}+).$/u)?.[1], next.match(/^\p{Ll}+/u)?.[0]];
    if (!start || !end) return text;
    const known = (word: string): boolean => words.has(word.toLowerCase());
    const compound = known(`${start}-${end}`) || (!known(start + end) && known(start) && known(end));
    return compound ? text : text.slice(0, -1);
  });
  return pieces.join('').replace(BULLET, '- ');
}

/** Rebuilds paragraphs, headings and tables from the lines of a whole document. */
export function toParagraphs(lines: Line[]): string[] {
  const bodySize = mostCommon(
    lines.map(({ size }) => size),
    lines.map(({ text }) => text.length),
  );
  const leading = usualLeading(lines);
  const unbroken = lines
    .map(({ text }) => text)
    .join('\n')
    .replace(/(?<![\p{L}])\p{L}+-\n\p{L}+/gu, ' ');
  const words = new Set<string>();
  for (const [word] of unbroken.matchAll(/\p{L}+(?:-\p{L}+)?/gu)) words.add(word.toLowerCase());

  const groups: { isTable: boolean; lines: Line[] }[] = [];
  lines.forEach((line, index) => {
    const [before, group] = [lines[index - 1], groups.at(-1)];
    const isTable = shareColumns(line, before) || shareColumns(line, lines[index + 1]);
    const sameColumn = lines
      .slice(Math.max(0, index - 5), index + 4)
      .filter(({ left }) => Math.abs(left - (before?.left ?? 0)) < line.size * 4);
    const margin = Math.max(...sameColumn.map(({ right }) => right));
    const joins =
      before &&
      group?.isTable === isTable &&
      (isTable ? shareColumns(line, before) : continues(before, line, margin, leading));
    if (joins) group.lines.push(line);
    else groups.push({ isTable, lines: [line] });
  });

  const headingSizes = [...new Set(lines.map(({ size }) => size))]
    .filter((size) => size > bodySize * 1.14)
    .sort((a, b) => b - a);
  return groups.map((group) => {
    if (group.isTable) return pipeTable(toRows(group.lines));
    const text = joinLines(group.lines, words);
    const rank = headingSizes.indexOf(group.lines[0]?.size ?? 0);
    return rank >= 0 && text.length < LONGEST_HEADING && !text.endsWith('.')
      ? heading(Math.min(rank + 1, 3), text)
      : text;
  });
}
