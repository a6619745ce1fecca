import { sentenceEnds } from './sentences.ts';

/** A paragraph, or a part of a long paragraph, list, table or listing. */
export interface Block {
  /** The headings above it, outermost first. */
  headings: string[];
  /** For rows of a table, its header lines. */
  header: string;
  /** A verbatim slice of the document. */
  text: string;
}

const MAX_BLOCK = 2000;
const MAX_ROWS = 700;
const MAX_SENTENCE = 500;
/** A line this short, such as a caption or a question, means little without what follows. */
const LEAD_IN = 100;
const STRETCH = 100_000;
const MAX_HEADING = 200;

const HEADING = /^(#{1,6})[ \t]+(?=\S)/;
const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;
const TABLE_HEADER = /^\|[^\n]{1,1000}\n\|[-:| ]{3,1000}\r?\n/;

/** Splits Markdown or plain text. */
export function splitBlocks(text: string): Block[] {
  return [...eachBlock(text)];
}

/** The same, one block at a time, for a reader that pauses between them. */
export function* eachBlock(text: string): Generator<Block> {
  let count = 0;
  let trail: { level: number; name: string; firstBlock: number }[] = [];
  let start = 0;
  let fence: string | undefined;
  let inTable = false;
  function* close(end: number): Generator<Block> {
    const headings = trail.map(({ name }) => name);
    for (const part of cutToSize(text.slice(start, end).trim())) {
      count++;
      yield { headings, ...part };
    }
    start = end;
  }
  /** A heading with nothing under it is text: some pages put their facts in headings. */
  function* closeSection(end: number, nextLevel: number): Generator<Block> {
    yield* close(end);
    const last = trail.at(-1);
    if (last?.firstBlock === count && nextLevel <= last.level) {
      count++;
      yield { headings: trail.slice(0, -1).map(({ name }) => name), header: '', text: last.name };
    }
  }

  let at = 0;
  for (const line of text.split('\n')) {
    const next = at + line.length + 1;
    const mark = FENCE.exec(line)?.[1];
    if (fence) {
      if (mark?.startsWith(fence)) fence = undefined;
    } else {
      if (line.startsWith('|') !== inTable) yield* close(at);
      inTable = line.startsWith('|');
      fence = mark;
      const level = line.length <= MAX_HEADING && HEADING.exec(line)?.[1]?.length;
      if (level) {
        yield* closeSection(at, level);
        trail = [
          ...trail.filter((above) => above.level < level),
          { level, name: line.slice(level).trim(), firstBlock: count },
        ];
        start = next;
      } else if (at - start > LEAD_IN && !line.trim()) yield* close(at);
    }
    at = next;
  }
  yield* closeSection(text.length, 0);
}

/** Sentences, rows and items that join to give the text. One that runs on is cut, at a space if it has any. */
export function splitUnits(text: string, isTable = text.startsWith('|')): string[] {
  const units: string[] = [];
  let start = 0;
  for (const end of isTable ? rowEnds(text) : sentenceEnds(text)) {
    while (end - start > MAX_SENTENCE) {
      const stretch = text.slice(start, start + MAX_SENTENCE).replace(/[\ud800-\udbff]$/, '');
      const gap = [stretch.lastIndexOf('\n'), stretch.lastIndexOf(' ')].find((at) => at > MAX_SENTENCE / 4);
      const unit = stretch.slice(0, gap);
      units.push(unit);
      start += unit.length;
    }
    if (end > start) units.push(text.slice(start, end));
    start = end;
  }
  return units;
}

function rowEnds(text: string): number[] {
  return [...text.matchAll(/\n|$/g)].map(({ index }) => index);
}

function* cutToSize(text: string): Generator<Omit<Block, 'headings'>> {
  const header = TABLE_HEADER.exec(text)?.[0] ?? '';
  const body = text.slice(header.length);
  const limit = header ? MAX_ROWS : MAX_BLOCK;
  const even = body.length / Math.ceil(body.length / (limit / 2));
  let part = '';
  for (const unit of body.length <= limit ? [body] : unitsInStretches(body)) {
    if (part.length >= even && !(header && !unit.startsWith('\n'))) {
      if (part.trim()) yield { header, text: part.trim() };
      part = '';
    }
    part += unit;
  }
  if (part.trim()) yield { header, text: part.trim() };
}

/** A file may be one paragraph or table of many megabytes, which would take a second to split at once. */
function* unitsInStretches(text: string): Generator<string> {
  const isTable = text.startsWith('|');
  let start = 0;
  while (text.length - start > STRETCH) {
    // The last unit was cut short, so the next stretch begins with it.
    const units = splitUnits(text.slice(start, start + STRETCH), isTable).slice(0, -1);
    yield* units;
    start += units.join('').length;
  }
  yield* splitUnits(text.slice(start), isTable);
}
