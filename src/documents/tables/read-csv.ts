import { pipeline } from 'node:stream/promises';
import { CsvError, type Options, Parser } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { mostCommon } from '../most-common.ts';
import { Unreadable } from '../unreadable.ts';
import { collectSheet, type Sheet } from './collect-sheet.ts';

/** In order of preference: a file with as many commas as semicolons uses its commas for decimals. */
const DELIMITERS = ['\t', ';', ',', '|'];
const ONE_COLUMN_OF_DECIMAL_COMMAS = /^[^,;\t\n]+\n(?:-?\d[\d.]*(?:,\d+)?(?:\n+|$))+$/;
const SAMPLE_LENGTH = 20_000;
const CHUNK_LENGTH = 2 ** 16;

/** A space may follow a closing quotation mark. `rtrim` would allow that too, but refuses a cell like `"Big" Ben`. */
const optionsFor = (delimiter: string): Options => ({
  delimiter: [delimiter, ` ${delimiter}`],
  record_delimiter: ['\n', ' \n'],
  ltrim: true,
  relax_quotes: true,
  relax_column_count: true,
});

/** How many cells the first rows have. */
function widthsIn(sample: string, delimiter: string): number[] {
  return parse(sample, { ...optionsFor(delimiter), to: 100, skip_records_with_error: true }).map((row) => row.length);
}

/** The delimiter that gives the most rows the same number of cells. */
function delimiterOf(sample: string): string {
  if (ONE_COLUMN_OF_DECIMAL_COMMAS.test(sample.slice(0, sample.lastIndexOf('\n') + 1))) return ';';
  const evenRows = DELIMITERS.map((delimiter) => {
    const widths = widthsIn(sample, delimiter).filter((width) => width > 1);
    const usual = mostCommon(widths);
    return widths.filter((width) => width === usual).length;
  });
  return DELIMITERS[evenRows.indexOf(Math.max(...evenRows))] ?? ',';
}

/** Whole lines, so that no character is cut in two. */
function* chunksOf(text: string): Generator<string> {
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = text.indexOf('\n', from + CHUNK_LENGTH) + 1 || text.length;
    yield text.slice(from, to);
  }
}

export async function readCsv(name: string, file: string): Promise<Sheet> {
  // A table copied from a chat comes in a code fence.
  const unfenced = file.startsWith('```') ? file.replace(/^```.*\n|\n```\s*$/g, '') : file;
  // Excel's way for a file to name its delimiter.
  const [declaration = '', declared] = unfenced.match(/^"?sep=(.)"?\n/i) ?? [];
  const text = unfenced.slice(declaration.length);
  const sample = text.slice(0, SAMPLE_LENGTH);
  const delimiter = declared ?? delimiterOf(sample);

  const parser = new Parser(optionsFor(delimiter));
  // A row that is not as long as the first takes ten times as long, so an empty one of the usual length precedes any title.
  parser.write(`${Array(mostCommon(widthsIn(sample, delimiter))).join(delimiter)}\n`);
  const sheet = collectSheet(name, { isGrid: false });
  try {
    await pipeline(chunksOf(text), parser, async (rows) => {
      for await (const row of rows) sheet.add(row);
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Unreadable(
      `row ${error.records} has a quotation mark that is never closed. Close it, or export the file again.`,
    );
  }
  return sheet.finish();
}
