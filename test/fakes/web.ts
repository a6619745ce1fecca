import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { serve } from './server.ts';

export interface FakePage {
  body?: string | Uint8Array;
  /** HTML in UTF-8 unless given; plain text for `/robots.txt`. */
  type?: string;
  status?: number;
  headers?: Record<string, string>;
  /** Milliseconds before the response starts. */
  delay?: number;
  redirect?: string;
  /** Never answer. */
  hang?: boolean;
  /** Close the connection without an answer, this many times. */
  lose?: number;
  /** A body without end: as fast as it is read, or a byte at a time. */
  endless?: 'flood' | 'drip';
}

/** A site on loopback. `pages` maps paths to pages, a string being a page's body, and may be changed at any time. */
export async function fakeWeb(pages: Record<string, string | FakePage> = {}) {
  const requests: { path: string; headers: IncomingHttpHeaders; open: boolean }[] = [];
  let connections = 0;

  const { url, server, close } = await serve(async ({ request, response, url }) => {
    const record = { path: url.pathname + url.search, headers: request.headers, open: true };
    requests.push(record);
    response.on('close', () => {
      record.open = false;
    });
    const found = pages[record.path] ?? pages[url.pathname] ?? { status: 404, body: 'Not found' };
    const page = typeof found === 'string' ? { body: found } : found;
    if (page.hang) return;
    if (page.delay) await setTimeout(page.delay, undefined, { ref: false });
    if (page.lose) {
      page.lose--;
      return response.destroy();
    }
    if (page.redirect) return response.writeHead(page.status ?? 302, { location: page.redirect }).end();
    const type = page.type ?? (url.pathname === '/robots.txt' ? 'text/plain' : 'text/html; charset=utf-8');
    response.writeHead(page.status ?? 200, { 'content-type': type, ...page.headers });
    return page.endless ? pour(response, page.endless) : response.end(page.body);
  });
  server.on('connection', () => connections++);

  return {
    url,
    pages,
    requests,
    paths: () => requests.map(({ path }) => path),
    connections: () => connections,
    allowHosts: ['127.0.0.1'],
    env: { FOOTNOTE_ALLOW_HOSTS: '127.0.0.1' },
    close,
  };
}

async function pour(response: ServerResponse, pace: 'flood' | 'drip') {
  const block = Buffer.from('<p>More and more.</p>'.repeat(3000));
  async function* chunks() {
    while (true) yield pace === 'flood' ? block : await setTimeout(50, '.');
  }
  // It can only end with the reader hanging up.
  await pipeline(Readable.from(chunks()), response).catch(() => {});
}
