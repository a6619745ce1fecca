import { type Block, plainText, type Report } from '../report.ts';
import { type Chart, isYear } from './chart.ts';
import { type Figures, readColumn } from './read-column.ts';
import { localeOf } from './scripts.ts';

type Table = Extract<Block, { type: 'table' }>;

export interface ReportChart {
  chart: Chart;
  /** The numbers of the sources that confirm its figures. */
  sources: number[];
  /** The block of the report that it was drawn from. */
  table: Table;
}

interface Column extends Figures {
  name: string;
}

const MAX_CHARTS = 6;
const MAX_ROWS = 25;
const MAX_SERIES = 4;

const anyOf = (words: string): RegExp => new RegExp(`(?<!\\p{L})(?:${words.replace(/\s+/g, '|')})(?!\\p{L})`, 'iu');

const TOTAL = anyOf(
  'totale?s? totaal sum overall gesamt insgesamt summe razem toplam итого всего разом σύνολο المجموع الإجمالي 合计 总计 合計 합계',
);
/** Rows under such a heading are things of one kind, so a column of bare numbers measures one thing. */
const THINGS = anyOf(`country countries region state province city market company firm vendor maker manufacturer brand
  provider product model sector team party school university land stadt unternehmen hersteller pays ville entreprise
  país ciudad empresa paese kraj ülke страна город компания країна χώρα الدولة البلد 国家 城市 公司 国 국가`);
/** Rows under such a heading each measure something else. */
const MEASURES = anyOf(`metrics? measures? indicators? features? specs? specifications? parameters? attributes? aspects?
  criteri(?:a|on) statistics? figures? kennzahl merkmal indicateur indicador indicatore показатель المؤشر 指标 指標 項目`);
/** A column that says what the figures beside it are in. */
const BASIS = anyOf(
  'units?$ currency basis per$ period billing billed einheit währung unité devise unidad moneda единица валюта 单位 単位',
);
/** Numbers that name or order, and measure nothing. */
const NAMING = anyOf(
  '# no\\. id rank ranking position place version code zip year founded released sources? ref rang platz',
);
const PERIOD = /(?<![\d,.])(?:19|20)\d\d(?![\d,.]\d|\d)/;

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
  if (!first || MEASURES.test(first.name) || new Set(first.cells).size < rows.length || first.cells.includes(''))
    return undefined;

  const overTime = first.cells.every((label) => PERIOD.test(label) && label.length <= 16);
  const figures = others.flatMap(({ name, cells }) => {
    const read =
      NAMING.test(name.replace(/per year/i, '')) || cells.every(isYear) ? undefined : readColumn(cells, language);
    return read ? [{ name, ...read }] : [];
  });
  const unlike = others.some(
    ({ name, cells }) =>
      new Set(cells).size > 1 &&
      !figures.some((column) => column.name === name) &&
      (BASIS.test(name) || (!overTime && cells.every((cell) => PERIOD.test(cell) && cell.length <= 16))),
  );
  const columns = comparable(figures, overTime);
  const [lead] = columns;
  if (unlike || !lead || columns.flatMap(({ values }) => values).filter((value) => value !== null).length < 3)
    return undefined;
  // Bare numbers may each be in a unit of their own, which the row's label implies or states.
  const statesUnit = first.cells.some((label) => /[(（,%\p{Sc}]/u.test(label));
  if (!lead.unit && !overTime && (statesUnit || !THINGS.test(first.name))) return undefined;

  const years = first.cells.every(isYear);
  const order = rows.map((_, at) => at).sort((a, b) => (years ? Number(first.cells[a]) - Number(first.cells[b]) : 0));
  const alone = columns.length === 1;
  const chart: Chart = {
    type: years && rows.length > 3 ? 'line' : 'bar',
    title: alone && lead.name ? titleOf(lead.name, first.name, language) : heading,
    xLabel: first.name,
    yLabel: lead.unit || (alone ? lead.name : undefined),
    labels: order.map((at) => first.cells[at] ?? ''),
    series: columns.map(({ name, values }) => ({ name, values: order.map((at) => values[at] ?? null) })),
  };
  const sources = new Set(rows.flatMap(({ citations }) => citations.map(({ source }) => source)));
  return { chart, sources: [...sources].sort((a, b) => a - b), table };
}

/** The first column of figures, and those that share its axis: the same measure in other years, or of other things. */
function comparable(columns: Column[], overTime: boolean): Column[] {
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
