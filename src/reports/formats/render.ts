import type { NamedFile } from '../../core/request.ts';
import { MissingFont } from '../charts/fonts.ts';
import { fileNameFor } from '../file-name.ts';
import { toMarkdown } from '../markdown.ts';
import type { Report } from '../report.ts';

export const FORMATS = ['md', 'pdf', 'docx', 'html'] as const;
export type Format = (typeof FORMATS)[number];

export interface Rendered {
  file: NamedFile;
  /** Tell the reader this: the file is not quite what they asked for. */
  note?: string;
}

const CONTENT_TYPES: Record<Format, string> = {
  md: 'text/markdown; charset=utf-8',
  pdf: 'application/pdf',
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  html: 'text/html; charset=utf-8',
};

const ADVICE = 'Install the Noto fonts on it to change that.';

export async function renderReport(report: Report, format: Format): Promise<Rendered> {
  const named = (bytes: Uint8Array): NamedFile => ({
    name: fileNameFor(report.title, format),
    bytes,
    contentType: CONTENT_TYPES[format],
  });
  if (format === 'md') return { file: named(Buffer.from(toMarkdown(report))) };

  const { layoutOf } = await import('./layout.ts');
  const layout = layoutOf(report);
  if (format === 'html') {
    const { toHtml } = await import('./html/to-html.ts');
    return { file: named(Buffer.from(await toHtml(layout))) };
  }
  if (format === 'docx') {
    const { toDocx } = await import('./docx/to-docx.ts');
    const { bytes, missing } = await toDocx(layout);
    if (!missing) return { file: named(bytes) };
    return {
      file: named(bytes),
      note: `This machine has no font for ${missing.script}, so a chart is left out. ${ADVICE}`,
    };
  }
  try {
    const { toPdf } = await import('./pdf/to-pdf.ts');
    return { file: named(await toPdf(layout)) };
  } catch (error) {
    if (!(error instanceof MissingFont)) throw error;
    // A DOCX is set in the fonts of whoever opens it.
    const { file, note } = await renderReport(report, 'docx');
    const instead = `the report comes as DOCX instead of PDF${note ? ', with a chart left out' : ''}`;
    return { file, note: `This machine has no font for ${error.script}, so ${instead}. ${ADVICE}` };
  }
}
