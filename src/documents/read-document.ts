import { decodeBuffer } from 'encoding-sniffer';
import type { About, Document } from './document.ts';

export async function readDocument(bytes: Uint8Array, about: About, signal?: AbortSignal): Promise<Document> {
  signal?.throwIfAborted();
  const title = about.name ?? about.url ?? '';
  const buffer = Buffer.from(bytes);
  if (buffer.subarray(0, 5).toString() === '%PDF-') {
    const { extractText } = await import('unpdf');
    return { title, text: (await extractText(new Uint8Array(bytes))).text.join('\n\n') };
  }
  const transportLayerEncodingLabel = about.contentType?.match(/charset="?([\w-]+)/i)?.[1];
  const text = decodeBuffer(buffer, { transportLayerEncodingLabel, defaultEncoding: 'utf-8' });
  if (!/html/.test(about.contentType ?? '') && !/\.html?$/.test(about.name ?? '')) return { title, text };
  const $ = (await import('cheerio/slim')).load(text);
  $('script, style, nav, footer, aside, [hidden]').remove();
  const blocks = $('h1, h2, h3, p, li').toArray();
  return { title: $('title').text() || title, text: blocks.map((block) => $(block).text().trim()).join('\n\n') };
}
