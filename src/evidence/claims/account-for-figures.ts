import { follows } from './calculations.ts';
import { restatesAny } from './compare-figures.ts';
import { type Figure, readFigures, scaled } from './figures.ts';
import { SCALES } from './number-words.ts';
import { plainText } from './plain-text.ts';
import { unitBetween } from './units.ts';

export type FigureAccount = 'quoted' | 'calculated' | 'missing';

/** Whether all the claim's figures are in the quote, some follow from it by arithmetic, or some do neither. */
export function accountForFigures(claim: string, quote: string): FigureAccount {
  const accounts = accountForEach(readFigures(plainText(claim)), quote);
  return (
    accounts.find((account) => account === 'missing') ??
    accounts.find((account) => account === 'calculated') ??
    'quoted'
  );
}

export function accountForEach(claimed: readonly Figure[], quote: string): FigureAccount[] {
  if (claimed.length === 0) return [];
  const { figures, columns } = readQuote(quote);
  return claimed.map((figure) => {
    if (restatesAny(figure, figures)) return 'quoted';
    if (figure.incidental && !figures.some((source) => isRival(figure, source))) return 'quoted';
    return follows(figure, figures, columns) ? 'calculated' : 'missing';
  });
}

/** "Three reasons" may count what the quote only lists. It is held to account when the quote says "five reasons". */
function isRival(claimed: Figure, source: Figure): boolean {
  if (claimed.role === 'month') return source.role === 'month';
  return (
    claimed.role === 'amount' && claimed.noun !== undefined && claimed.noun.length !== 3 && claimed.noun === source.noun
  );
}

/** A quote's figures. Those in a table take their scale and unit from its header, as in "Revenue ($ million)". */
export function readQuote(quote: string): { figures: Figure[]; columns: Figure[][] } {
  const figures: Figure[] = [];
  const columns: Figure[][] = [];
  let header: string[] | undefined;
  for (const piece of quote.split(/ … |\n(?=\s{0,12}\|)|(?<=\|)\n/).map(plainText)) {
    if (!piece.startsWith('|')) {
      for (const figure of readFigures(piece)) figures.push(figure);
      continue;
    }
    const cells = piece.split('|');
    for (const [at, cell] of cells.entries()) {
      const inCell = readFigures(cell.trim()).map((figure) => underHeading(figure, `${header?.[at]} ${cells[1]}`));
      figures.push(...inCell);
      if (header && inCell[0]?.role === 'amount') columns[at] = [...(columns[at] ?? []), inCell[0]];
    }
    header ??= cells;
  }
  return { figures, columns: columns.filter(Boolean) };
}

function underHeading(figure: Figure, heading: string): Figure {
  if (figure.role !== 'amount' && figure.role !== 'year') return figure;
  const lower = heading
    .toLowerCase()
    .replace(/(?<=[$€£])m\b/, ' million')
    .replace(/\b000s?\b/, ' thousand');
  const scale = (lower.match(/[\u4e00-\u9fff]|\p{L}+/gu) ?? [])
    .map((word) => SCALES.get(word) ?? SCALES.get(word.slice(0, -1)))
    .find(Boolean);
  const large = scale ? figure.readings.map((reading) => scaled(reading, scale)) : [];
  const unit = figure.unit ?? unitBetween('', /\((.{1,20})\)/.exec(lower)?.[1] ?? '');
  return { ...figure, unit, readings: [...figure.readings, ...large] };
}
