import { strToU8, zipSync } from 'fflate';
import { renderReport } from '../../src/reports/formats/render.ts';
import { article } from '../../test/fakes/world.ts';
import { paragraph, reportOf, said } from '../../test/reports/formats/samples.ts';
import { ledger, MB, prose } from '../../test/runs/large-files.ts';

export const KB = 1024;

export const paragraphs = (size: number, seed?: number): string[] => String(prose(size, seed)).trim().split('\n\n');

const zip = (parts: Record<string, string>): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])), { level: 1 });

function relationships(type: string, targets: string[]): string {
  const uri = `http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}`;
  const each = targets.map((target, at) => `<Relationship Id="r${at}" Type="${uri}" Target="${target}"/>`);
  return `<Relationships>${each.join('')}</Relationships>`;
}

function deck(texts: string[]): Uint8Array {
  const paths = texts.map((_, at) => `slides/slide${at}.xml`);
  const slide = (text: string): string => `<p:sld><p:sp><a:p><a:t>${text}</a:t></a:p></p:sp></p:sld>`;
  return zip({
    'ppt/presentation.xml': `<p:presentation>${paths.map((_, at) => `<p:sldId r:id="r${at}"/>`).join('')}</p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relationships('slide', paths),
    ...Object.fromEntries(texts.map((text, at) => [`ppt/${paths[at]}`, slide(text)])),
  });
}

function workbook(csv: Buffer): Uint8Array {
  const cell = (place: string, text: string): string =>
    Number(text) ? `<c r="${place}"><v>${text}</v></c>` : `<c r="${place}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const row = (line: string, at: number): string =>
    `<row r="${at + 1}">${line
      .split(',')
      .map((text, column) => cell(`${'ABCD'[column]}${at + 1}`, text))
      .join('')}</row>`;
  return zip({
    'xl/workbook.xml': '<workbook><sheets><sheet name="Sales" sheetId="1" r:id="r0"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels': relationships('worksheet', ['worksheets/sheet1.xml']),
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${String(csv).trim().split('\n').map(row).join('')}</sheetData></worksheet>`,
  });
}

async function rendered(size: number, format: 'pdf' | 'docx'): Promise<Uint8Array> {
  const { file } = await renderReport(reportOf(paragraphs(size).map((text) => paragraph(said(text)))), format);
  return file.bytes;
}

/** By extension: the usual size in words, and a file of so many times that size. */
export const DOCUMENTS: Record<string, [string, (times: number) => Uint8Array | Promise<Uint8Array>]> = {
  txt: ['100 kB', (times) => prose(times * 100 * KB)],
  html: ['100 kB', (times) => Buffer.from(article('Minutes', ...paragraphs(times * 100 * KB)))],
  pdf: ['60 kB of text', (times) => rendered(times * 60 * KB, 'pdf')],
  docx: ['60 kB of text', (times) => rendered(times * 60 * KB, 'docx')],
  pptx: ['30 slides', (times) => deck(paragraphs(times * 20 * KB).slice(0, times * 30))],
  xlsx: ['5,000 rows', (times) => workbook(ledger(times * 170 * KB))],
  csv: ['30,000 rows, 1 MB', (times) => ledger(times * MB)],
};

/** A page with words of its own, where every third paragraph is about `subject`. */
export const pageOf = (subject: string, size: number, seed: number): string =>
  article(
    `Survey ${seed}`,
    ...paragraphs(size, seed).map((text, at) => (at % 3 ? text : text.replace('The', `The ${subject}`))),
  );
