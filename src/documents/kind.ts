import { extname } from 'node:path';
import type { About } from './document.ts';
import { DAMAGED, LOCKED, refusal, SAVE_AS, Unreadable } from './unreadable.ts';

export type Kind = 'pdf' | 'office' | 'html' | 'csv' | 'text';

export const MAX_MEGABYTES = 50;

const OLD_OFFICE_SIGNATURE = '\xd0\xcf\x11\xe0';
const IMAGE_SIGNATURE = /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|.{4}ftyp(?:heic|avif))/s;
const HTML_START = /^(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)\b/i;

/** In lower case, without the dot. */
export function extensionOf({ name, url = '' }: About): string {
  return extname(name ?? (URL.canParse(url) ? new URL(url).pathname : ''))
    .slice(1)
    .toLowerCase();
}

/** Takes a size rather than bytes, so that a file can be refused before it is loaded. */
export function checkSize(size: number, about: About): void {
  if (size > MAX_MEGABYTES * 2 ** 20)
    throw refusal(about, new Unreadable(`it is larger than ${MAX_MEGABYTES} MB. Send the part that matters.`));
}

/** The bytes decide where they can, because servers and chat platforms often mislabel files. */
export function kindOf(bytes: Buffer, about: About): Kind {
  if (bytes.length === 0) throw new Unreadable('it is empty. Check that it was saved, and send it again.');
  checkSize(bytes.length, about);

  const start = bytes.toString('latin1', 0, 1024);
  const extension = extensionOf(about);
  const type = about.contentType?.toLowerCase() ?? '';
  const calledPdf = extension === 'pdf' || type.startsWith('application/pdf');
  if (start.startsWith('%PDF-') || (calledPdf && start.includes('%PDF-'))) return 'pdf';
  if (start.startsWith('PK\x03\x04')) return 'office';
  if (start.startsWith(OLD_OFFICE_SIGNATURE)) {
    // Office wraps a file with a password in its old container.
    throw new Unreadable(
      bytes.includes('EncryptedPackage', 0, 'utf16le') ? LOCKED : `it is in an old Office format. ${SAVE_AS}`,
    );
  }
  if (IMAGE_SIGNATURE.test(start))
    throw new Unreadable('it is an image, and I read only text. Paste the text instead.');
  if (start.startsWith('{\\rtf')) throw new Unreadable(`it is in Rich Text Format. ${SAVE_AS}`);

  if (/^(?:text\/html|application\/xhtml)/.test(type) || /^x?html?$/.test(extension)) return 'html';
  if (/^text\/(?:csv|tab-separated-values)/.test(type) || /^[ct]sv$/.test(extension)) return 'csv';
  if (calledPdf || /^(?:docx|xlsx|pptx)$/.test(extension)) {
    throw new Unreadable(
      HTML_START.test(start)
        ? 'a web page came in its place, perhaps to sign in. Download it and send it again.'
        : DAMAGED,
    );
  }
  return HTML_START.test(start) && !/^(?:txt|md)$/.test(extension) ? 'html' : 'text';
}
