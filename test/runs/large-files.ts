import { deflateRawSync } from 'node:zlib';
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

/** A small DOCX that unpacks to 201 MB. */
export function bomb() {
  const xml = Buffer.alloc(201 * MB, ' ');
  const entry = { filename: 'word/document.xml', size: xml.length, crc: 0, compression: 8, ondata: undefined };
  const chunks = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  zip.add(entry);
  // zlib is many times faster than the archive library's own compression.
  entry.ondata(null, deflateRawSync(xml, { level: 1 }), true);
  zip.end();
  return Buffer.concat(chunks);
}

/** A small CSV whose header is as wide as its rows are many. */
export const sparseGrid = (side: number) =>
  Buffer.from(`${Array.from({ length: side }, (_, column) => `c${column}`)}\n${'1,2\n'.repeat(side)}`);
