import { CsvError, type Options, parse } from 'csv-parse/sync';
import { mostCommon } from '../most-common.ts';
import { Unreadable } from '../unreadable.ts';

/** In order of preference: a file with as many commas as semicolons uses its commas for decimals. */
const DELIMITERS = ['\t', ';', ',', '|'];
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, ltrim: true, record_delimiter: '\n' };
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

export function readCsv(file: string): string[][] {
  // A table copied from a chat comes in a code fence.
  const text = file.startsWith('```') ? file.replace(/^```.*\n|\n```\s*$/g, '') : file;
  // Excel's way for a file to name its delimiter.
  const [declaration = '', declared] = text.match(/^"?sep=(.)"?\n/i) ?? [];
  try {
    return parse(text.slice(declaration.length), { ...LENIENT, delimiter: declared ?? delimiterOf(text) });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Unreadable(
      `row ${Number(error.records) + 1} has a quotation mark that is never closed. Close it, or export the file again.`,
    );
  }
}
