import { pipeline } from 'node:stream/promises';
import { CsvError, type Options, Parser } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { mostCommon } from '../most-common.ts';
import { Unreadable } from '../unreadable.ts';
import { collectSheet, type Sheet } from './collect-sheet.ts';

/** In order of preference: a file with as many commas as semicolons uses its commas for decimals. */
const DELIMITERS = ['\t', ';', ',', '|'];
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, ltrim: true, record_delimiter: '\n' };
const CHUNK_LENGTH = 2 ** 16;
const ONE_COLUMN_OF_DECIMAL_COMMAS = /^[^,;\t\n]+\n(?:-?\d[\d.]*(?:,\d+)?(?:\n+|$))+$/;

/** The delimiter that gives the most rows the same number of cells. */
function delimiterOf(text: string): string {
  const sample = text.slice(0, 20_000);
  if (ONE_COLUMN_OF_DECIMAL_COMMAS.test(sample.slice(0, sample.lastIndexOf('\n') + 1))) return ';';
  const evenRows = DELIMITERS.map((delimiter) => {
    const rows: string[][] = parse(sample, { ...LENIENT, delimiter, to: 100, skip_records_with_error: true });
    const widths = rows.map((row) => row.length).filter((width) => width > 1);
    const usual = mostCommon(widths);
    return widths.filter((width) => width === usual).length;
  });
  return DELIMITERS[evenRows.indexOf(Math.max(...evenRows))] ?? ',';
}

/** Whole lines, so that no character is cut in two. */
function* chunksOf(text: string): Generator<Buffer> {
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = text.indexOf('\n', from + CHUNK_LENGTH) + 1 || text.length;
    yield Buffer.from(text.slice(from, to));
  }
}

export async function readCsv(name: string, file: string): Promise<Sheet> {
  // A table copied from a chat comes in a code fence.
  const text = file.startsWith('```') ? file.replace(/^```.*\n|\n```\s*$/g, '') : file;
  // Excel's way for a file to name its delimiter.
  const [declaration = '', declared] = text.match(/^"?sep=(.)"?\n/i) ?? [];
  const sheet = collectSheet(name, { isGrid: false });
  try {
    const parser = new Parser({ ...LENIENT, delimiter: declared ?? delimiterOf(text) });
    await pipeline(chunksOf(text.slice(declaration.length)), parser, async (rows) => {
      for await (const row of rows) sheet.add(row);
    });
    return sheet.finish();
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Unreadable(
      `row ${Number(error.records) + 1} has a quotation mark that is never closed. Close it, or export the file again.`,
    );
  }
}
