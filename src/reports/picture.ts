import type { Image } from './report.ts';

/** A PNG, ready to be set in a document. */
export interface Picture {
  base64: string;
  width: number;
  height: number;
}

export const MAX_PICTURE_MEGABYTES = 5;
const MAX_PIXELS = 25e6;
const SIGNATURE = '\x89PNG\r\n\x1a\n';

/** Nothing for another kind of file, or for one that is cut short or too large. */
export function asPicture(bytes: Uint8Array): Picture | undefined {
  if (bytes.length < 45 || bytes.length > MAX_PICTURE_MEGABYTES * 2 ** 20) return undefined;
  const png = Buffer.from(bytes);
  if (png.toString('latin1', 0, 8) !== SIGNATURE || !png.includes('IEND')) return undefined;
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const pixels = width * height;
  return pixels > 0 && pixels <= MAX_PIXELS ? { base64: png.toString('base64'), width, height } : undefined;
}

/** What stands for an image where it cannot be shown. */
export function imageLabel({ alt, name }: Pick<Image, 'alt' | 'name'>): string {
  return alt && alt !== name ? `${alt} (${name})` : name;
}
