import type { Cell } from '../document.ts';
import { type Attributes, type MarkupReader, scanMarkup } from '../markup.ts';
import { collectSheet, type Sheet } from '../tables/collect-sheet.ts';
import { type Parts, relations, textIn } from './parts.ts';
import { type Book, cellOf, isDateFormat, type Stored, unescaped } from './xlsx-cell.ts';

const STRETCH_BYTES = 2 ** 16;
/** Excel's last column, XFD. */
const MAX_COLUMNS = 16_384;
const WORKBOOK = 'xl/workbook.xml';

interface Visitor {
  open?(tag: string, attributes: Attributes): void;
  /** `text` is what came since the last tag opened. */
  close?(tag: string, text: string): void;
}

/** A sheet may be hundreds of megabytes of XML, so it is read in stretches, each ending with a whole `unit`. */
function scan(part: Uint8Array | undefined, unit: string, visitor: Visitor): void {
  const local = (tag: string): string => tag.slice(tag.indexOf(':') + 1);
  let text = '';
  let depth = 0;
  // Japanese text comes with a guide to its pronunciation.
  let isPhonetic = false;
  const reader: MarkupReader = {
    open(tag, attributes, closesItself) {
      text = '';
      depth++;
      isPhonetic ||= local(tag) === 'rPh';
      visitor.open?.(local(tag), attributes);
      if (closesItself) reader.close(tag);
    },
    text(more) {
      text += more;
    },
    close(tag) {
      depth--;
      if (isPhonetic) isPhonetic = local(tag) !== 'rPh';
      else visitor.close?.(local(tag), text);
    },
  };
  const xml = part ? Buffer.from(part.buffer, part.byteOffset, part.byteLength) : Buffer.alloc(0);
  for (let from = 0, to = 0; from < xml.length; from = to) {
    const end = xml.indexOf(`${unit}>`, from + STRETCH_BYTES);
    to = end < 0 ? xml.length : end + unit.length + 1;
    scanMarkup(textIn(xml.subarray(from, to)), true, reader);
  }
  if (depth > 0) throw new Error('The XML is cut short.');
}

function sharedStrings(part?: Uint8Array): string[] {
  const strings: string[] = [];
  let string = '';
  scan(part, 'si', {
    close(tag, text) {
      if (tag === 't') string += text;
      if (tag !== 'si') return;
      strings.push(unescaped(string));
      string = '';
    },
  });
  return strings;
}

function dateStyles(part?: Uint8Array): boolean[] {
  const codes = new Map<string | undefined, string | undefined>();
  const styles: boolean[] = [];
  let within = '';
  scan(part, 'xf', {
    open(tag, { numFmtId, formatCode }) {
      if (/^(?:numFmts|cellXfs|cellStyleXfs|dxfs)$/.test(tag)) within = tag;
      if (tag === 'numFmt' && within === 'numFmts') codes.set(numFmtId, formatCode);
      if (tag === 'xf' && within === 'cellXfs') styles.push(isDateFormat(Number(numFmtId), codes.get(numFmtId)));
    },
  });
  return styles;
}

/** From 0, for a reference such as `AB12`. */
function columnIn(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + reference.charCodeAt(at) - 64;
  if (column < 1 || column > MAX_COLUMNS) throw new Error(`There is no cell ${reference}.`);
  return column - 1;
}

function readSheet(name: string, part: Uint8Array | undefined, book: Book): Sheet {
  const sheet = collectSheet(name, { isGrid: true });
  let row: Cell[] = [];
  let [rowNumber, column] = [0, -1];
  let stored: Stored = { value: '' };
  scan(part, 'row', {
    open(tag, { r, t, s }) {
      if (tag === 'c') {
        column = r ? columnIn(r) : column + 1;
        stored = { type: t, style: s, value: '' };
      } else if (tag === 'row') {
        // Empty rows are not saved, but one may set a remark apart.
        if (Number(r) > rowNumber + 1) sheet.add([]);
        [row, rowNumber, column] = [[], Number(r ?? rowNumber + 1), -1];
      }
    },
    close(tag, text) {
      if (tag === 'v' || tag === 't') stored.value += text;
      else if (tag === 'f') stored.formula = text;
      else if (tag === 'row') sheet.add(row);
      else if (tag === 'c' && (stored.value || stored.formula !== undefined)) row[column] = cellOf(stored, book);
    },
  });
  return sheet.finish();
}

export function readXlsx(parts: Parts): Sheet[] {
  const related = relations(parts, WORKBOOK);
  const partOf = (key: 'id' | 'type', wanted?: string): Uint8Array | undefined =>
    parts[related.find((relation) => relation[key] === wanted)?.path ?? ''];
  const listed: { name: string; id?: string }[] = [];
  const book: Book = {
    strings: sharedStrings(partOf('type', 'sharedStrings') ?? parts['xl/sharedStrings.xml']),
    dateStyles: dateStyles(partOf('type', 'styles')),
    from1904: false,
  };
  scan(parts[WORKBOOK], 'workbook', {
    open(tag, { name = '', date1904, ...more }) {
      if (tag === 'workbookPr') book.from1904 ||= date1904 === '1' || date1904 === 'true';
      if (tag === 'sheet') listed.push({ name, id: Object.entries(more).find(([key]) => key.endsWith(':id'))?.[1] });
    },
  });
  return listed.map(({ name, id }) => readSheet(name, partOf('id', id), book));
}
