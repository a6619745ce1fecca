import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';
import type { About } from './document.ts';
import { SAVE_AS, Unreadable } from './unreadable.ts';

/** By the byte-order mark, the content type, or a declaration within the first `maxBytes`; UTF-8 when none says. */
function decode(bytes: Buffer, { contentType }: About, maxBytes: number): string {
  const transportLayerEncodingLabel = contentType?.match(/charset=["']?([\w-]+)/i)?.[1];
  const text = decodeBuffer(bytes, { transportLayerEncodingLabel, defaultEncoding: 'utf-8', maxBytes });
  if (text.slice(0, 1024).includes('\0'))
    throw new Unreadable(`it holds binary data of a kind that I don't know. ${SAVE_AS}`);
  return text;
}

export const decodePage = (bytes: Buffer, about: About): string => decode(bytes, about, 8192);

/** A `<meta charset>` in a text file is only text, so nothing past a byte-order mark counts as a declaration. */
export function decodeText(bytes: Buffer, about: About): string {
  const text = decode(bytes, about, 4).replace(/\r\n?/g, '\n');
  const garbled = text.indexOf('\ufffd');
  if (garbled < 0 || isUtf8(bytes)) return text;
  const line = text.slice(0, garbled).split('\n').length;
  throw new Unreadable(
    `line ${line} is not UTF-8, and the file names no other encoding. Save it as UTF-8 (in Excel, "CSV UTF-8").`,
  );
}
