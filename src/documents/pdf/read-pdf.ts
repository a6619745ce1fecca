import { getDocumentProxy } from 'unpdf';
import type { Document } from '../document.ts';
import { joinBlocks, oneLine } from '../markdown.ts';
import { LOCKED, Unreadable } from '../unreadable.ts';
import { dropRunningLines, type Line, type Piece, toLines } from './lines.ts';
import { toParagraphs } from './paragraphs.ts';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** Nobody can read smaller type, so it is there for machines. */
const SMALLEST_POINTS = 1.5;
const PAGES_KEPT = 200;
/** What programs fill in when the author gave no title. */
const NO_TITLE = /^(?:untitled|\(anonymous\)|Microsoft Word - |PowerPoint Presentation)|\.\w{3,4}$/i;

async function readPage(pdf: Pdf, number: number): Promise<Line[]> {
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: 1 });
  const { items } = await page.getTextContent();
  page.cleanup();
  const pieces = items.flatMap((item): Piece[] => {
    if (!('str' in item) || !item.str.trim()) return [];
    const [, , skew, height, x, y] = item.transform;
    // The viewport turns a rotated page upright.
    const [left, fromTop] = viewport.convertToViewportPoint(x, y);
    const size = Math.round(Math.hypot(skew, height) * 2) / 2;
    // Bitmap fonts draw at a nominal size that says nothing of how large they look.
    if (size < SMALLEST_POINTS && item.width < item.str.length * SMALLEST_POINTS) return [];
    return [
      {
        text: item.str,
        left,
        right: left + item.width,
        y: viewport.height - fromTop,
        size: size < SMALLEST_POINTS ? 10 : size,
        font: item.fontName,
        rightToLeft: item.dir === 'rtl',
      },
    ];
  });
  return toLines(pieces);
}

export async function readPdf(bytes: Uint8Array): Promise<Document> {
  // PDF.js refuses a Buffer, and prints its warnings to stdout unless silenced.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: Error) => {
    throw error.name === 'PasswordException' ? new Unreadable(LOCKED) : error;
  });
  const pages: Line[][] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    pages.push(await readPage(pdf, number));
    // PDF.js keeps what it has parsed, which outweighs the text many times.
    if (number % PAGES_KEPT === 0) await pdf.cleanup();
  }
  const { Title }: { Title?: unknown } = (await pdf.getMetadata()).info;
  await pdf.destroy();

  const blocks = toParagraphs(dropRunningLines(pages).flat());
  if (!blocks.some((block) => /\p{L}/u.test(block))) {
    throw new Unreadable('it has no text, so it is probably a scan. Run it through text recognition (OCR) first.');
  }
  const blank = pages.filter((lines) => lines.length === 0).length;
  if (blank > pages.length / 5)
    blocks.unshift(`[No text on ${blank} of ${pages.length} pages. They may be scans, and were not read.]`);

  const stated = typeof Title === 'string' && !NO_TITLE.test(Title) ? oneLine(Title) : '';
  const headline = blocks.slice(0, 5).find((block) => block.startsWith('# '));
  return { title: stated || (headline?.slice(2) ?? ''), text: joinBlocks(blocks) };
}
