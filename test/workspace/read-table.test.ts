import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { setUp } from './setup.ts';

function workbook(sheets) {
  const names = Object.keys(sheets);
  const cell = (value, column, row) => {
    const place = `r="${'ABC'[column]}${row + 1}"`;
    return `<c ${place}${typeof value === 'string' ? ' t="str"' : ''}><v>${value}</v></c>`;
  };
  const sheet = (rows) =>
    rows.map(
      (cells, row) => `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join('')}</row>`,
    );
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${relations}"><sheets>${names.map((name, n) => `<sheet name="${name}" sheetId="${n + 1}" r:id="r${n}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, n) => `<Relationship Id="r${n}" Type="${relations}/worksheet" Target="worksheets/sheet${n + 1}.xml"/>`).join('')}</Relationships>`,
  };
  for (const [n, name] of names.entries())
    parts[`xl/worksheets/sheet${n + 1}.xml`] =
      `<worksheet><sheetData>${sheet(sheets[name]).join('')}</sheetData></worksheet>`;
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}

describe('read_table', () => {
  it('gives the right figures from files as people save them', async () => {
    const { python } = await setUp({
      'uploads/de.csv': '\ufeffUmsatz 2024\r\n\r\nRegion;Betrag\r\nNord;1.234,50\r\nSüd;10,25\r\n',
      'uploads/unicode.txt': Buffer.from('\ufeffRegion\tBetrag\r\n東京\t7\r\n大阪\t5\r\n', 'utf16le'),
    });
    const { output } = await python(`
from footnote import read_table
open('workspace/long.csv', 'w').write('Name,Betrag\\n' + 'a,1\\n' * 25000)
for path in 'uploads/de.csv', 'unicode.txt', 'workspace/long.csv':
    rows = read_table(path)
    print(rows.title, rows.columns, sum(row['Betrag'] for row in rows))
rows[0]['betrag']`);
    expect(output.split('\n').slice(0, 3)).toEqual([
      "Umsatz 2024 ['Region', 'Betrag'] 1244.75",
      "None ['Region', 'Betrag'] 12",
      "None ['Name', 'Betrag'] 25000",
    ]);
    expect(output).toContain("No column 'betrag'. The columns are ['Name', 'Betrag'].");
  });

  it('reads a file afresh once code has changed it', async () => {
    const { python } = await setUp({});
    const { output } = await python(`
from footnote import read_table
for amount in 1, 1, 2:
    with open('workspace/a.csv', 'w') as file:
        file.write(f'Name,Amount\\na,{amount}\\n')
    print(read_table('workspace/a.csv')[0]['Amount'])`);
    expect(output).toBe('1\n1\n2');
  });

  it('reads any sheet of a workbook, and says that there are others', async () => {
    const sheet = (cost) => [
      ['Item', 'Cost'],
      ['Rent', cost],
    ];
    const { python } = await setUp({ 'uploads/a.xlsx': workbook({ May: sheet(1.5), June: sheet(2) }) });
    const { output } = await python(`
from footnote import read_table
print([read_table('uploads/a.xlsx', sheet)[0]['Cost'] for sheet in (None, 'June', 1)])
read_table('uploads/a.xlsx', 'July')`);
    expect(output).toContain('[1.5, 2, 2]');
    expect(output).toContain("This is the first of the sheets ['May', 'June']");
    expect(output).toContain("has no sheet 'July'");
  });

  it('names the cause when a file is ambiguous or unreadable', async () => {
    const { python } = await setUp({
      'uploads/unclear.csv': 'Item;Cost\nRent;1.234\nFood;2.500\n',
      'uploads/old.csv': Buffer.from('Item;Cost\nCafé;1\n', 'latin1'),
    });
    const { output, exitCode } = await python(`
from footnote import read_table
try: read_table('uploads/old.csv')
except ValueError as error: print(error)
sum(row['Cost'] for row in read_table('uploads/unclear.csv'))`);
    expect(output).toContain("I can't read old.csv: line 2 is not UTF-8");
    expect(output).toContain('Column "Cost" is ambiguous: "1.234"');
    expect(exitCode).toBe(1);
  });
});
