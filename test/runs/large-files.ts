import { randomBytes } from 'node:crypto';
import { deflateRawSync, deflateSync } from 'node:zlib';
import { Zip } from 'fflate';

export const MB = 2 ** 20;

function fill(size: number, line: (index: number) => string) {
  const lines = [];
  for (let length = 0; length < size; length += lines.at(-1).length) lines.push(line(lines.length));
  return Buffer.from(lines.join(''));
}

/** Paragraphs of made-up words, a few of them common and most rare, as in real text. */
export function prose(size: number, seed = 1) {
  let state = seed;
  function word() {
    state = (state * 48_271) % 2_147_483_647;
    const rank = Math.floor(30_000 ** (state / 2_147_483_647));
    return [...String(rank)].map((digit) => 'ta ne ri so mu ka le do pi ven'.split(' ')[Number(digit)]).join('');
  }
  const sentence = () => `The ${Array.from({ length: 14 }, word).join(' ')}.`;
  return fill(size, (index) =>
    index === 3 ? 'Heat pump sales rose by 7% in May.\n\n' : `${Array.from({ length: 4 }, sentence).join(' ')}\n\n`,
  );
}

export const ledger = (size: number) =>
  fill(size, (row) =>
    row ? `2026-03-${10 + (row % 19)},Shop ${row % 97},Item ${row},${row % 977}.5\n` : 'Day,Shop,Item,Amount\n',
  );

/** zlib is many times faster than the archive library's own compression. */
function archive(parts: Record<string, string | Buffer>) {
  const chunks = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  for (const [filename, content] of Object.entries(parts)) {
    const entry = { filename, size: Buffer.byteLength(content), crc: 0, compression: 8, ondata: undefined };
    zip.add(entry);
    entry.ondata(null, deflateRawSync(content, { level: 1 }), true);
  }
  zip.end();
  return Buffer.concat(chunks);
}

/** A small DOCX that unpacks to 201 MB. */
export const bomb = () => archive({ 'word/document.xml': Buffer.alloc(201 * MB, ' ') });

/** A DOCX with this much XML, in runs of a few words as Word saves them. */
export function minutes(size: number) {
  const run = (words: string) =>
    `<w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">${words}</w:t></w:r>`;
  const body = fill(size, (at) => `<w:p>${run(`Item ${at} was about heat pumps. `)}${run('It was put off.')}</w:p>`);
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  return archive({ 'word/document.xml': `<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>` });
}

/** A PDF with 50 lines of prose on each page, under a picture of this many bytes. */
export function book(pages: number, pictureSize = 0) {
  const lines = String(prose(pages * 5000)).match(/\S.{60,90}(?= )/g);
  const stream = (entries: string, bytes: Buffer) =>
    `<<${entries}/Length ${bytes.length}>>\nstream\n${bytes.toString('latin1')}\nendstream`;
  const side = Math.floor(Math.sqrt(pictureSize)) || 1;
  const image = `/Subtype/Image/Width ${side}/Height ${side}/ColorSpace/DeviceGray/BitsPerComponent 8`;
  const numbers = Array.from({ length: pages }, (_, page) => 4 + 3 * page);
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages}/MediaBox[0 0 595 842]/Kids[${numbers.map((number) => `${number} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    ...numbers.flatMap((number, page) => {
      const shown = Array.from({ length: 50 }, (_, line) => `(${lines[(page * 50 + line) % lines.length]})'`);
      const drawing = `q 99 0 0 99 50 720 cm/I Do Q BT/F 10 Tf 12 TL 50 700 Td${shown.join('')} ET`;
      return [
        `<</Type/Page/Parent 2 0 R/Contents ${number + 1} 0 R/Resources<</Font<</F 3 0 R>>/XObject<</I ${number + 2} 0 R>>>>>>`,
        stream('/Filter/FlateDecode', deflateSync(drawing)),
        stream(image, randomBytes(side ** 2)),
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + trailer, 'latin1');
}

/** An XLSX of one sheet. Style 1 is a date. */
export function workbook(rows: string, strings = '', { properties = '', format = 'yyyy\\-mm\\-dd' } = {}) {
  const types = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const related = (type: string, target: string) =>
    `<Relationship Id="${type}" Type="${types}/${type}" Target="${target}.xml"/>`;
  return archive({
    'xl/workbook.xml': `<workbook xmlns:r="${types}">${properties}<sheets><sheet name="Ledger" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${related('worksheet', 'worksheets/sheet1')}${related('styles', 'styles')}${related('sharedStrings', 'sharedStrings')}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="${format}"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  });
}

/** The ledger as Excel saves it, with about this much XML. */
export function ledgerWorkbook(size: number) {
  const strings = ['Day', 'Shop', 'Item', 'Amount', ...Array.from({ length: 97 }, (_, shop) => `Shop ${shop}`)];
  const text = (index: number) => ` t="s"><v>${index}`;
  const rows = fill(size * 0.85, (row) => {
    const cells = row
      ? [
          ` s="1"><v>${46_091 + (row % 19)}`,
          text(4 + (row % 97)),
          text(strings.push(`Item ${row}`) - 1),
          `><v>${row % 977}.5`,
        ]
      : [0, 1, 2, 3].map(text);
    return `<row r="${row + 1}">${cells.map((cell, at) => `<c r="${'ABCD'[at]}${row + 1}"${cell}</v></c>`).join('')}</row>`;
  });
  return workbook(String(rows), strings.map((each) => `<si><t>${each}</t></si>`).join(''));
}

/** As many cells as a CSV of this size can hold. */
export const digits = (size: number, width: number) =>
  fill(size, (row) => `${Array.from({ length: width }, (_, column) => (row ? (row + column) % 10 : `c${column}`))}\n`);

/** A small CSV whose header is as wide as its rows are many. */
export const sparseGrid = (side: number) =>
  Buffer.from(`${Array.from({ length: side }, (_, column) => `c${column}`)}\n${'1,2\n'.repeat(side)}`);
