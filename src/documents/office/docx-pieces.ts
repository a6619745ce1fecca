/** The converter needs some fifty times the memory of the XML that it is given. */
const PIECE_BYTES = 3e6;
const WINDOW_BYTES = 2 ** 16;
const BLOCK_TAG = /<(\/?)w:(?:p|tbl|sdt|customXml|ins|del|moveFrom|moveTo)(?: [^<>]*)?(?<!\/)>/g;

/** A long `word/document.xml` as several short ones, cut between its outermost paragraphs and tables. */
export function* piecesOf(part: Uint8Array<ArrayBuffer>): Generator<Uint8Array<ArrayBuffer>> {
  const xml = Buffer.from(part.buffer, part.byteOffset, part.byteLength);
  const body = xml.indexOf('<w:body>');
  if (body < 0) return yield xml;
  let start = body + '<w:body>'.length;
  const head = xml.subarray(0, start);
  for (const end of blockEnds(xml)) {
    if (end - start < PIECE_BYTES) continue;
    yield Buffer.concat([head, xml.subarray(start, end), Buffer.from('</w:body></w:document>')]);
    start = end;
  }
  yield Buffer.concat([head, xml.subarray(start)]);
}

function* blockEnds(xml: Buffer): Generator<number> {
  let depth = 0;
  for (let from = 0, to = 0; from < xml.length; from = to) {
    to = xml.indexOf('>', from + WINDOW_BYTES) + 1 || xml.length;
    // In Latin-1, a place in the text is the same place in the bytes.
    for (const { 0: tag, 1: closes, index } of xml.toString('latin1', from, to).matchAll(BLOCK_TAG)) {
      depth += closes ? -1 : 1;
      if (depth === 0) yield from + index + tag.length;
    }
  }
}
