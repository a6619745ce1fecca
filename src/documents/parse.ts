import { decodePage, decodeText } from './decode.ts';
import type { About, Document, Table } from './document.ts';
import { extensionOf, type Kind } from './kind.ts';
import { readText } from './read-text.ts';
import type { Sheet } from './tables/collect-sheet.ts';
import { sheetsToText } from './tables/sheet.ts';
import { toTable } from './tables/to-table.ts';
import { DAMAGED, nameOf, UNKNOWN_KIND, Unreadable } from './unreadable.ts';

export interface Input {
  bytes: Buffer;
  about: About;
  kind: Kind;
}

const NO_TABLE = 'it is not a spreadsheet. Send the figures as XLSX or CSV.';

async function csvSheets({ bytes, about }: Input): Promise<Sheet[]> {
  const { readCsv } = await import('./tables/read-csv.ts');
  return [await readCsv(nameOf(about), decodeText(bytes, about))];
}

async function sheetsOf(input: Input): Promise<Sheet[]> {
  if (input.kind === 'csv' || input.kind === 'text') return csvSheets(input);
  if (input.kind !== 'office') throw new Unreadable(NO_TABLE);
  const parts = (await import('./office/parts.ts')).unpack(input.bytes);
  if (!parts['xl/workbook.xml']) throw new Unreadable(NO_TABLE);
  return (await import('./office/read-xlsx.ts')).readXlsx(parts);
}

async function readOffice(bytes: Buffer): Promise<Document> {
  const { unpack, titleOf } = await import('./office/parts.ts');
  const parts = unpack(bytes);
  const titled = (text: string): Document => ({ title: titleOf(parts), text });
  if (parts['xl/workbook.xml'])
    return titled(sheetsToText(await (await import('./office/read-xlsx.ts')).readXlsx(parts)));
  if (parts['ppt/presentation.xml']) return titled((await import('./office/read-pptx.ts')).readPptx(parts));
  if (!Object.keys(parts).some((path) => path.startsWith('word/'))) throw new Unreadable(UNKNOWN_KIND);
  return titled(await (await import('./office/read-docx.ts')).readDocx(parts));
}

const READERS: Record<Kind, (input: Input) => Promise<Document>> = {
  html: async ({ bytes, about }) => (await import('./html/read-html.ts')).readHtml(decodePage(bytes, about), about.url),
  pdf: async ({ bytes }) => (await import('./pdf/read-pdf.ts')).readPdf(bytes),
  office: ({ bytes }) => readOffice(bytes),
  csv: async (input) => ({ title: '', text: sheetsToText(await csvSheets(input)) }),
  text: async ({ bytes, about }) => readText(decodeText(bytes, about), extensionOf(about)),
};

async function document(input: Input): Promise<Document> {
  const read = await READERS[input.kind](input);
  if (read.text) return { ...read, title: read.title || nameOf(input.about) };
  throw new Unreadable(
    input.kind === 'html'
      ? 'it shows no text without JavaScript. Save it as a PDF from a browser.'
      : 'it has no text in it. Check that it was saved, and send it again.',
  );
}

async function tables(input: Input): Promise<Table[]> {
  const found = (await sheetsOf(input)).flatMap((sheet) => toTable(sheet) ?? []);
  if (found.length === 0) throw new Unreadable('all its cells are empty. Check that it was saved, and send it again.');
  return found;
}

const jobs = { document, tables };
export type Job = keyof typeof jobs;
export type Result<J extends Job> = Awaited<ReturnType<(typeof jobs)[J]>>;
/** An error loses its class between threads, so a refusal crosses as its reason. */
export type Reply<J extends Job> = { result: Result<J> } | { reason: string };

/** The work itself, which runs alike on the main thread and in a worker. */
export async function perform<J extends Job>(job: J, input: Input): Promise<Reply<J>> {
  try {
    return { result: (await jobs[job](input)) as Result<J> };
  } catch (error) {
    // What a library throws at bytes that it cannot parse is no use to a person.
    return { reason: error instanceof Unreadable ? error.message : DAMAGED };
  }
}
