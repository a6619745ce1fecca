import { Paragraph, type ParagraphChild, Table, TableCell, TableRow } from 'docx';
import type { Grid } from '../parts.ts';
import { markRuns, runs, spanRuns } from './runs.ts';
import { INK, RULE, TEXT_WIDTH, TINT } from './styles.ts';

/** A table of a few short columns is easier to read when it is not stretched across the page. */
const ROOMY_EM = 340;

export function tableOf({ columns, rows, marked }: Grid, rtl: boolean): Table {
  const marksWidth = marked ? (rows.some(({ label }) => label) ? 1400 : 700) : 0;
  const shares = columns.reduce((sum, { share }) => sum + share, 0);
  // LibreOffice would set a narrow right-to-left table against the left margin.
  const room = Math.min(TEXT_WIDTH - marksWidth, rtl ? TEXT_WIDTH : shares * ROOMY_EM);
  const widths = columns.map(({ share }) => Math.floor((room * share) / shares));
  const isWide = columns.length > 5;

  const rowOf = (cells: ParagraphChild[][], marks: ParagraphChild[], at: number): TableRow => {
    const isHeader = at === 0;
    const cellOf = (children: ParagraphChild[], column: number): TableCell =>
      new TableCell({
        shading: isHeader ? { type: 'clear', fill: TINT } : undefined,
        borders: { bottom: { style: 'single', size: isHeader ? 8 : 4, color: isHeader ? INK : RULE } },
        children: [
          new Paragraph({
            style: columns.length > 8 ? 'TinyCell' : isWide ? 'SmallCell' : 'Cell',
            bidirectional: rtl,
            keepNext: isHeader || (rows.length <= 6 && at < rows.length),
            alignment: !rtl && (columns[column]?.numeric ?? true) ? 'right' : undefined,
            children,
          }),
        ],
      });
    const all = marked ? [...cells, marks] : cells;
    const cantSplit = columns.every(({ width }) => width < 200);
    return new TableRow({ tableHeader: isHeader || undefined, cantSplit, children: all.map(cellOf) });
  };

  const none = { style: 'none' } as const;
  const padding = isWide ? 50 : 110;
  return new Table({
    width: { size: Math.floor(room + marksWidth), type: 'dxa' },
    columnWidths: marked ? [...widths, marksWidth] : widths,
    layout: 'fixed',
    visuallyRightToLeft: rtl,
    margins: { top: 70, bottom: 70, left: padding, right: padding },
    borders: { top: none, bottom: none, left: none, right: none, insideHorizontal: none, insideVertical: none },
    rows: [
      rowOf(
        columns.map(({ name }) => runs(name, rtl, { bold: true })),
        [],
        0,
      ),
      ...rows.map((row, at) =>
        rowOf(
          row.cells.map((cell) => cell.flatMap((span) => spanRuns(span, rtl))),
          markRuns(row, rtl, false),
          at + 1,
        ),
      ),
    ],
  });
}
