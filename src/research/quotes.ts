import type { RunEvent } from '../core/run-context.ts';
import { clip } from '../core/words.ts';
import { guessLanguage } from '../reports/languages.ts';
import type { Block, Findings, Support } from '../reports/report.ts';
import type { Brief } from './brief.ts';
import { type Cited, cite } from './cite.ts';
import type { Passage } from './passages.ts';

const MOST_QUOTES = 8;
/** A line break in the middle of a sentence, as in a text file. */
const WRAPPED = /(?<=[\p{Ll},])\n(?!\d+\. )|\n(?=\p{Ll})/gu;

/** The best passages word for word: what can be said with no model. */
export function quotesOnly(passages: Passage[]): Cited {
  const onTopic = passages.filter(({ offTopic }) => !offTopic);
  // "Summarise this" shares no word with its file.
  const shown = (onTopic.length > 0 ? onTopic : passages).slice(0, MOST_QUOTES);
  const blocks = shown.map(({ text }, index) => quoteBlock(text, index + 1));
  return cite([{ depth: 2, blocks }], shown, ({ citations }) => ({ citations, verdict: 'confirmed' }));
}

/** A quotes-only brief that says what it is, and `why`. */
export function quotesBrief(
  { question, date, language }: Pick<Brief, 'question' | 'date' | 'language'>,
  passages: Passage[],
  why: string,
): Findings {
  return {
    ...quotesOnly(passages),
    kind: 'quotes',
    question,
    title: clip(question, 150),
    language: language ?? guessLanguage(question),
    date,
    notes: [`Quotes only: these are the passages that best match the question, word for word. ${why}`],
  };
}

/** What a run that was stopped had found, if anything. */
export function quotesSoFar(
  brief: Pick<Brief, 'question' | 'date' | 'language'>,
  events: RunEvent[],
): Findings | undefined {
  const all = events.findLast((event) => event.type === 'passages')?.passages ?? [];
  const passages = all.filter(({ source }) => source.kind !== 'message' && source.kind !== 'fact');
  return passages.length > 0 ? quotesBrief(brief, passages, 'I was stopped before the report was ready.') : undefined;
}

/** A passage's own lists and tables stay lists and tables. Its other signs are only text. */
export function quoteBlock(text: string, source: number): Block {
  const support = (quote: string): Support => ({ citations: [{ source, quote }] });
  const paragraph = (line: string): Block => ({
    type: 'paragraph',
    sentences: [{ spans: [{ text: line.replace(WRAPPED, ' ') }], ...support(line) }],
  });

  const runs = text.match(/(?:^\|.*\n?){2,}|(?:^- .*\n?)+|(?:^(?!- |\|.*\n\|).*\S.*\n?)+/gm) ?? [];
  const blocks = runs.map((run): Block => {
    const [first = '', ...rest] = run.trim().split('\n');
    if (run.startsWith('- '))
      return { type: 'list', items: [first, ...rest].map((line) => [paragraph(line.slice(2))]) };
    const rows = rest.filter((line) => !/^[|\s:-]*$/.test(line));
    if (!first.startsWith('|') || !rows[0]?.startsWith('|')) return paragraph(run.trim());
    return {
      type: 'table',
      header: cellsOf(first),
      rows: rows.map((row) => ({
        cells: cellsOf(row).map((cell) => [{ text: cell }]),
        ...support(`${first}\n${row}`),
      })),
    };
  });
  return { type: 'quote', blocks };
}

function cellsOf(row: string): string[] {
  const cells = row.replace(/^\||(?<!\\)\|\s*$/g, '').split(/(?<!\\)\|/);
  return cells.map((cell) => cell.replaceAll('\\|', '|').trim());
}
