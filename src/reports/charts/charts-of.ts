import { type Block, plainText, type Report } from '../report.ts';
import { type Chart, isYear } from './chart.ts';
import { type Figures, readColumn } from './read-column.ts';
import { localeOf } from './scripts.ts';
import { BASIS, isPeriod, MEASURES, NAMING, PERIOD, RATE, THINGS, TOTAL } from './table-words.ts';

type Table = Extract<Block, { type: 'table' }>;

export interface ReportChart {
  chart: Chart;
  /** The numbers of the sources that confirm its figures. */
  sources: number[];
  /** The block of the report that it was drawn from. */
  table: Table;
}

interface Column {
  name: string;
  cells: string[];
}

type Measured = Column & Figures;

const MAX_CHARTS = 6;
const MAX_ROWS = 25;
const MAX_SERIES = 4;

/** A chart for each table whose confirmed figures plainly make a series or a comparison. In doubt, there is none. */
export function chartsOf(report: Pick<Report, 'title' | 'language' | 'sections'>): ReportChart[] {
  return report.sections
    .flatMap(({ heading, blocks }) =>
      blocks.flatMap(
        (block) => (block.type === 'table' && chartOf(block, heading ?? report.title, report.language)) || [],
      ),
    )
    .slice(0, MAX_CHARTS);
}

function chartOf(table: Table, heading: string, language: string): ReportChart | undefined {
  const rows = table.rows.filter(({ cells }) => !TOTAL.test(plainText(cells[0] ?? [])));
  if (rows.length < 2 || rows.length > MAX_ROWS) return undefined;
  if (!rows.every(({ verdict, citations }) => verdict === 'confirmed' && citations.length > 0)) return undefined;
  const [first, ...others] = table.header.map((name, at) => ({
    name,
    cells: rows.map(({ cells }) => plainText(cells[at] ?? []).trim()),
  }));
  if (!first || !namesItsRows(first)) return undefined;

  const overTime = first.cells.every(isPeriod);
  const figures = others.flatMap((column) => measured(column, language) ?? []);
  const columns = comparable(figures, overTime);
  const [lead] = columns;
  if (!lead || columns.flatMap(({ values }) => values).filter((value) => value !== null).length < 3) return undefined;
  const remarks = others.filter(({ cells }) => new Set(cells).size > 1 && !figures.some((one) => one.cells === cells));
  if (remarks.some((column) => setsRowsApart(column, overTime))) return undefined;
  // Years that are followed by words before any figure date events, which are no series.
  if (overTime && remarks[0] === others[0]) return undefined;
  // Bare numbers may each be in a unit of their own, which the row's label implies or states.
  const statesUnit = first.cells.some((label) => /[(（,%\p{Sc}]/u.test(label));
  if (!lead.unit && !overTime && (statesUnit || !THINGS.test(first.name))) return undefined;

  const years = first.cells.every(isYear);
  const order = rows.map((_, at) => at).sort((a, b) => (years ? Number(first.cells[a]) - Number(first.cells[b]) : 0));
  const alone = columns.length === 1;
  const chart: Chart = {
    type: years && rows.length > 3 ? 'line' : 'bar',
    title: alone && lead.name && !isPeriod(lead.name) ? titleOf(lead.name, first.name, language) : heading,
    xLabel: first.name,
    yLabel:
      alone && isPeriod(lead.name)
        ? [lead.unit, lead.name].filter(Boolean).join(', ')
        : lead.unit || (alone ? lead.name : undefined),
    labels: order.map((at) => first.cells[at] ?? ''),
    series: columns.map(({ name, values }) => ({ name, values: order.map((at) => values[at] ?? null) })),
  };
  const sources = new Set(rows.flatMap(({ citations }) => citations.map(({ source }) => source)));
  return { chart, sources: [...sources].sort((a, b) => a - b), table };
}

function namesItsRows({ name, cells }: Column): boolean {
  if (cells.includes('') || new Set(cells).size < cells.length) return false;
  return (
    cells.every(isPeriod) || !(MEASURES.test(name) || NAMING.test(name) || cells.some((label) => RATE.test(label)))
  );
}

function measured(column: Column, language: string): Measured | undefined {
  if (NAMING.test(column.name) || column.cells.every(isYear)) return undefined;
  const figures = readColumn(column.cells, language);
  return figures && { ...column, ...figures };
}

/** Whether a column of words says that the rows differ in unit, measure or date, or that a series changes its subject. */
function setsRowsApart({ name, cells }: Column, overTime: boolean): boolean {
  return BASIS.test(name) || MEASURES.test(name) || (overTime ? THINGS.test(name) : cells.every(isPeriod));
}

/** The first column of figures, and those that share its axis: the same measure in other years, or of other things. */
function comparable(columns: Measured[], overTime: boolean): Measured[] {
  const [lead] = columns;
  if (!lead) return [];
  const measure = ({ name }: Column): string => name.replace(PERIOD, '');
  const bracketed = ({ name }: Column): string | undefined => /\(.*\)/.exec(name)?.[0];
  const alike = columns.filter(
    (column) =>
      column.unit === lead.unit &&
      (measure(column) === measure(lead) || (overTime && lead.unit !== '' && bracketed(column) === bracketed(lead))),
  );
  return alike.length > MAX_SERIES ? [] : alike;
}

function titleOf(measure: string, labels: string, language: string): string {
  if (!labels) return measure;
  return localeOf(language).language === 'en'
    ? `${measure} by ${labels.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase())}`
    : `${measure} · ${labels}`;
}
