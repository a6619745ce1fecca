import { expect, it } from 'vitest';
import { workbook } from '../runs/large-files.ts';
import { firstTable } from './first-table.ts';

const text = (place: string, words: string) => `<c r="${place}" t="inlineStr"><is><t>${words}</t></is></c>`;
const HEADER = `<row r="1">${text('A1', 'Name')}${text('B1', 'Value')}</row>`;
const read = (rows: string, strings?: string, options?: object) =>
  firstTable(workbook(HEADER + rows, strings, options), 'book.xlsx');
const cellIn = async (cell: string, strings?: string, options?: object) =>
  (await read(`<row r="2">${text('A2', 'x')}${cell.replace(/^<[\w:]+/, '$& r="B2"')}</row>`, strings, options))
    .rows[0][1];

it.each([
  ['<c><v>0.30000000000000004</v></c>', 0.3],
  ['<c t="b"><v>0</v></c>', false],
  ['<c t="str"><f>A1</f><v>R&amp;D_x0021_</v></c>', 'R&D!'],
  ['<c t="str"><f>""</f><v></v></c>', null],
  ['<c t="d"><v>2024-01-15T08:30:00Z</v></c>', '2024-01-15 08:30:00'],
  ['<x:c s="1"><x:v>45306</x:v></x:c>', '2024-01-15'],
  ['<c s="1"><v>0.5</v></c>', '12:00:00'],
])('reads the cell %s', async (cell, value) => {
  expect(await cellIn(cell)).toBe(value);
});

it.each([
  ['[$-407]d. mmmm yyyy;@', '2024-01-15'],
  ['h:mm:ss.000', '2024-01-15'],
  ['#,##0 &quot;days&quot;', 45306],
  ['[Red]0.00E+00', 45306],
  ['General\\ \\m', 45306],
])('tells a date by the format %s', async (format, value) => {
  expect(await cellIn('<c s="1"><v>45306</v></c>', '', { format })).toBe(value);
});

it('follows the calendar of old Macs', async () => {
  expect(await cellIn('<c s="1"><v>43844</v></c>', '', { properties: '<workbookPr date1904="1"/>' })).toBe(
    '2024-01-15',
  );
});

it('joins the runs of a string, without the guide to its pronunciation', async () => {
  const strings = '<si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si>';
  expect(await cellIn('<c t="s"><v>0</v></c>', strings)).toBe('東京');
});

it('keeps each cell in its column, however many are skipped', async () => {
  const table = await read(
    `<row r="2"><c r="B2"><v>1</v></c><c r="XFD2"><v>2</v></c></row><row r="9">${text('A9', 'Source: us')}</row>`,
  );
  expect(table).toMatchObject({ rows: [[null, 1, 2]], notes: ['Under the table: Source: us'] });
});

it('does not pass off a sheet that is cut short as a whole one', async () => {
  await expect(read('<row r="2"><c r="A2"><v>1</v></c><!--')).rejects.toThrow('damaged');
});
