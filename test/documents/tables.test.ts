import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readNumber } from '../../src/documents/tables/notations.ts';
import { firstTable } from './first-table.ts';

const read = (content) => firstTable(Buffer.from(content), 'sales.csv');
const lastColumn = async (content) => (await read(content)).rows.map((row) => row.at(-1));

const CLEAN = 'Region,Date,Revenue\nNorth,2024-01-15,1234.5\nSüd,2024-02-03,-99.99\nWest,2024-03-28,20\n';

describe('a table as people save it', () => {
  it.each([
    ['nothing unusual', CLEAN],
    ['a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ["Excel's Unicode text", Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
    ['a declared delimiter', `sep=|\n${CLEAN.replaceAll(',', '|')}`],
    ['a title and a remark', `Sales report,,\n\n${CLEAN}\nSource: our books`],
    ['empty rows and columns', CLEAN.replace(/^(.+)$/gm, ',$1,\n')],
    ['a row of units', CLEAN.replace('\n', '\n,,EUR\n')],
    ['a closing total', `${CLEAN}Total,,1154.51`],
    ['a code fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
    [
      'German habits',
      'Region;Date;Revenue\nNorth;15.01.2024;1.234,50 €\nSüd;03.02.2024;-99,99 €\nWest;28.03.2024;20 €',
    ],
    ['American habits', 'Region,Date,Revenue\nNorth,1/15/2024,"$1,234.50"\nSüd,2/3/2024,($99.99)\nWest,3/28/2024,$20'],
  ])('gives the same figures with %s', async (_, content) => {
    expect(await read(content)).toMatchObject({
      header: ['Region', 'Date', 'Revenue'],
      rows: [
        ['North', '2024-01-15', 1234.5],
        ['Süd', '2024-02-03', -99.99],
        ['West', '2024-03-28', 20],
      ],
    });
  });

  it.each([
    ['1.234', 'may be 1.234 or 1234'],
    ['01/02/2024', 'may be 2024-02-01 or 2024-01-02'],
  ])('does not guess what %s means', async (cell, doubt) => {
    expect(await read(`Item;Value\nRent;${cell}`)).toMatchObject({
      rows: [['Rent', cell]],
      notes: [expect.stringContaining(doubt)],
    });
  });

  it('keeps the zeros of postcodes, and does not mix currencies', async () => {
    expect(await lastColumn('Town,Code\nA,01067\nB,10115')).toEqual(['01067', '10115']);
    expect(await lastColumn('Item,Price\nA,$5\nB,€6')).toEqual(['$5', '€6']);
  });

  it('takes a quotation mark for text unless it encloses a whole cell', async () => {
    const cells = await lastColumn('Item,Name\nA,12" pipe\nB,"Big" Ben\nC, "one, two" \nD,"say ""hi"" now"');
    expect(cells).toEqual(['12" pipe', '"Big" Ben', 'one, two', 'say "hi" now']);
  });

  it('loses no row when there is no header', async () => {
    expect(await lastColumn('Rent,1.5\nFood,2.5')).toEqual([1.5, 2.5]);
  });

  it('refuses a small file that would fill a huge grid', async () => {
    await expect(read(`${'a,'.repeat(5000)}\n${'1\n'.repeat(5000)}`)).rejects.toThrow('over 20 million cells');
  });

  it('gives each column a name of its own', async () => {
    expect((await read(',Units,Units\nNorth,1,2')).header).toEqual(['Column 1', 'Units', 'Units (column 3)']);
  });
});

describe('any table', () => {
  const seeded = { seed: 7, numRuns: 200 };
  const amount = fc.integer({ min: -1e11, max: 1e11 }).map((cents) => cents / 100);
  const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE');

  it('comes back as it was written, in any delimiter and locale', async () => {
    const label = fc.stringMatching(/^x[a-zü ,;|"\n]{0,12}y$/);
    const rows = fc.array(fc.tuple(label, amount), { minLength: 1, maxLength: 8 });
    const property = fc.asyncProperty(
      rows,
      fc.constantFrom(',', ';', '\t'),
      locale,
      async (rows, delimiter, locale) => {
        const quote = (cell) =>
          cell.includes(delimiter) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
        const written = rows.map(([label, value]) => [
          label,
          value.toLocaleString(locale, { minimumFractionDigits: 2 }),
        ]);
        const file = [['Item', 'Amount'], ...written].map((row) => row.map(quote).join(delimiter)).join('\r\n');
        expect((await read(file)).rows).toEqual(rows);
      },
    );
    await fc.assert(property, seeded);
  });

  it('has the true value among the readings of a number', () => {
    const property = fc.property(amount, locale, (value, locale) => {
      expect(readNumber(value.toLocaleString(locale))?.values).toContain(value);
    });
    fc.assert(property, seeded);
  });

  it('is a rectangle with distinct headers, or is refused for a reason other than damage', async () => {
    const property = fc.asyncProperty(fc.stringMatching(/^[a1.,;"\t\n -]{1,60}$/, { size: 'medium' }), async (file) => {
      const table = await read(file).catch(
        (error) => expect(error.message).toMatch(/quotation mark|empty/) && undefined,
      );
      for (const row of table?.rows ?? []) expect(row).toHaveLength(new Set(table.header).size);
    });
    await fc.assert(property, { ...seeded, numRuns: 400 });
  });
});
