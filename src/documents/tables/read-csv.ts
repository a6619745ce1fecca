import { mostCommon } from '../most-common.ts';
import { collectSheet, type Sheet } from './collect-sheet.ts';
import { splitCsv } from './split-csv.ts';

/** In order of preference: a file with as many commas as semicolons uses its commas for decimals. */
const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLED_ROWS = 100;
const ONE_COLUMN_OF_DECIMAL_COMMAS = /^[^,;\t\n]+\n(?:-?\d[\d.]*(?:,\d+)?(?:\n+|$))+$/;

/** The delimiter that gives the most rows the same number of cells. */
function delimiterOf(text: string): string {
  const sample = text.slice(0, 20_000);
  if (ONE_COLUMN_OF_DECIMAL_COMMAS.test(sample.slice(0, sample.lastIndexOf('\n') + 1))) return ';';
  const evenRows = DELIMITERS.map((delimiter) => {
    const widths = widthsIn(sample, delimiter).filter((width) => width > 1);
    const usual = mostCommon(widths);
    return widths.filter((width) => width === usual).length;
  });
  return DELIMITERS[evenRows.indexOf(Math.max(...evenRows))] ?? ',';
}

function widthsIn(sample: string, delimiter: string): number[] {
  const widths: number[] = [];
  try {
    for (const row of splitCsv(sample, delimiter)) if (widths.push(row.length) === SAMPLED_ROWS) break;
  } catch {
    // The sample may end inside a quotation.
  }
  return widths;
}

export function readCsv(name: string, file: string): Sheet {
  // A table copied from a chat comes in a code fence.
  const text = file.startsWith('```') ? file.replace(/^```.*\n|\n```\s*$/g, '') : file;
  // Excel's way for a file to name its delimiter.
  const [declaration = '', declared] = text.match(/^"?sep=(.)"?\n/i) ?? [];
  const sheet = collectSheet(name, { isGrid: false });
  for (const row of splitCsv(text.slice(declaration.length), declared ?? delimiterOf(text))) sheet.add(row);
  return sheet.finish();
}
