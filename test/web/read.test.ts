import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/core/clock.ts';
import { FootnoteError } from '../../src/core/errors.ts';
import { publicLookup } from '../../src/web/fetch/address-guard.ts';
import { createDownloader } from '../../src/web/fetch/download.ts';
import { createHttp } from '../../src/web/http.ts';
import { fakeWeb } from '../fakes/web.ts';
import { closing, never, openWeb, skippableDeadlines } from './harness.ts';

const HTML = '<html><head><title>Heat pumps</title></head><body><p>Sales fell by 22% in 2024.</p></body></html>';
const PAGE = { title: 'Heat pumps', text: expect.stringContaining('Sales fell by 22% in 2024.') };
const PDF = `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R /Resources <</Font <</F 5 0 R>>>>>> endobj
4 0 obj <</Length 56>> stream
BT /F 12 Tf 50 400 Td (Sales fell by 22% in 2024.) Tj ET
endstream endobj
5 0 obj <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> endobj
trailer <</Root 1 0 R>>
%%EOF`;
const found = { origin: 'found' };

const hostOf = (site) => new URL(site.url).host;

function reader(site, allowHosts, shared = {}) {
  const { web, store, clock } = openWeb({ backends: ['wikipedia'], allowHosts }, shared);
  const read = (path, options = {}) =>
    web.read(site.url + path, { signal: never(), origin: 'given', intranet: true, ...options });
  return { read, store, clock };
}

async function setUp(pages = {}) {
  const site = closing(await fakeWeb({ '/page': HTML, ...pages }));
  return { site, ...reader(site, [hostOf(site)]) };
}

describe('a page', () => {
  it('is read under our own name, at the address that it moved to', async () => {
    const { site, read } = await setUp({ '/old': { redirect: '/page#top', status: 301 } });
    expect(await read('/old')).toMatchObject({ ...PAGE, url: `${site.url}/page` });
    expect(site.requests[0].headers['user-agent']).toMatch(/^Footnote\/\d/);
  });

  it.each([
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
  ])('is read when compressed with %s', async (encoding, compress) => {
    const { read } = await setUp({ '/page': { body: compress(HTML), headers: { 'content-encoding': encoding } } });
    expect(await read('/page')).toMatchObject(PAGE);
  });

  it('is read in the encoding that its header names', async () => {
    const body = Buffer.from([0x93, 0xfa, 0x96, 0x7b]);
    const { read } = await setUp({ '/page': { body, type: 'text/plain; charset=Shift_JIS' } });
    expect((await read('/page')).text).toBe('日本');
  });

  it('is read in the encoding that only its HTML names', async () => {
    const body = Buffer.from('<meta charset="Shift_JIS"><p>\x93\xfa\x96\x7b</p>', 'latin1');
    const { read } = await setUp({ '/page': { body, type: 'text/html' } });
    expect((await read('/page')).text).toBe('日本');
  });

  it.each(['application/pdf', 'application/octet-stream'])('is read when it is a PDF served as %s', async (type) => {
    const { read } = await setUp({ '/page': { body: PDF, type } });
    expect((await read('/page')).text).toBe('Sales fell by 22% in 2024.');
  });

  it('is asked for again when the connection drops', async () => {
    const { read } = await setUp({ '/page': { body: HTML, lose: 1 } });
    expect(await read('/page')).toMatchObject(PAGE);
  });

  it('is fetched once, until it is stale', async () => {
    const { site, read, clock } = await setUp();
    const fetches = () => site.paths().filter((path) => path === '/page').length;
    await Promise.all([read('/page', found), read('/page#top', found)]);
    await read('/page');
    clock.advance(10 * MINUTE);
    await read('/page', found);
    expect(fetches()).toBe(1);
    clock.advance(HOUR);
    await read('/page', found);
    clock.advance(5 * MINUTE);
    await read('/page');
    expect(fetches()).toBe(3);
  });

  it('shares a connection with the next page of its site', async () => {
    const paths = ['/1', '/2', '/3', '/4', '/5'];
    const { site, read } = await setUp(Object.fromEntries(paths.map((path) => [path, HTML])));
    for (const path of paths) await read(path, found);
    expect(site.connections()).toBe(1);
  });
});

describe('a page that cannot be read', () => {
  const bomb = gzipSync(gzipSync(Buffer.alloc(40 * 1024 * 1024)));

  it.each([
    ['is missing', { status: 404 }, 'does not exist (HTTP 404)'],
    ['is forbidden', { status: 403, endless: 'drip' }, 'refused to serve the page (HTTP 403)'],
    ['is a bot check', { status: 202, body: HTML }, 'refused to serve the page (HTTP 202)'],
    ['is a video', { type: 'video/mp4', endless: 'drip' }, 'picture, sound or video'],
    ['is 200 MB', { headers: { 'content-length': '200000000' }, endless: 'drip' }, 'larger than 8 MB'],
    ['never ends', { endless: 'flood' }, 'larger than 8 MB'],
    ['is a PDF that never ends', { type: 'application/pdf', endless: 'flood' }, 'larger than 25 MB'],
    ['is a compression bomb', { body: bomb, headers: { 'content-encoding': 'gzip, gzip' } }, 'larger than 8 MB'],
    ['is badly compressed', { body: HTML, headers: { 'content-encoding': 'gzip' } }, 'no complete reply'],
    ['redirects in a loop', { redirect: '/page' }, 'redirects too many times'],
    ['redirects to another protocol', { redirect: 'data:text/html,hello' }, 'Only addresses'],
    ['keeps dropping the connection', { lose: 9 }, 'no complete reply'],
  ])('says why, and hangs up, when it %s', async (_, page, message) => {
    const { site, read } = await setUp({ '/page': page });
    const error = await read('/page').catch((error) => error);
    expect(error).toBeInstanceOf(FootnoteError);
    expect(error.message).toContain(message);
    await expect.poll(() => site.requests.some(({ open }) => open)).toBe(false);
  });

  it.each([{ hang: true }, { endless: 'drip' }])('is given up at the deadline: %j', async (page) => {
    const skip = skippableDeadlines();
    const { site, read } = await setUp({ '/page': page });
    const failure = read('/page').catch((error) => error.message);
    await expect.poll(site.paths).toEqual(['/page']);
    await skip(20 * SECOND);
    expect(await failure).toBe('The page took more than 20 seconds to read.');
  });

  it('is dropped when the run stops', async () => {
    const { site, read } = await setUp({ '/page': { hang: true } });
    const controller = new AbortController();
    const failure = read('/page', { signal: controller.signal }).catch((reason) => reason);
    await expect.poll(site.paths).toEqual(['/page']);
    controller.abort('stop');
    expect(await failure).toBe('stop');
    await expect.poll(() => site.requests[0].open).toBe(false);
  });
});

describe('a private host', () => {
  it('is not contacted unless it is listed', async () => {
    const { site } = await setUp();
    await expect(reader(site, []).read('/page', found)).rejects.toThrow('That address is private');
    expect(site.connections()).toBe(0);
  });

  it('is closed outside the home teams, even when its page is cached', async () => {
    const { read } = await setUp();
    await read('/page');
    await expect(read('/page', { intranet: false })).rejects.toThrow('guests or outsiders');
  });

  it('is not reached through a redirect, nor through the redirect of a robots.txt', async () => {
    const inner = closing(await fakeWeb({ '/secret': HTML }));
    const redirect = { redirect: `${inner.url}/secret` };
    const { read } = await setUp({ '/page': redirect, '/robots.txt': redirect });
    await expect(read('/page', found)).rejects.toThrow('That address is private');
    expect(inner.connections()).toBe(0);
  });

  it('is not served from the cache under an address that redirected to it', async () => {
    const inner = closing(await fakeWeb({ '/secret': HTML }));
    const { site, read, store } = await setUp({ '/page': { redirect: `${inner.url}/secret` } });
    expect(await reader(site, [hostOf(site), hostOf(inner)], { store }).read('/page')).toMatchObject(PAGE);
    await expect(read('/page')).rejects.toThrow('That address is private');
  });

  it('is refused at connect time when a harmless name resolves to it', async () => {
    const site = closing(await fakeWeb({ '/page': HTML }));
    const lookup = (_name, options, callback) => publicLookup('127.0.0.1', options, callback);
    const guarded = closing(createHttp({ timeout: SECOND, lookup }));
    const download = createDownloader({ guarded, trusted: guarded, isListed: () => false });
    const url = new URL(`${site.url.replace('127.0.0.1', 'harmless.test')}/page`);
    await expect(download(url, { signal: never(), intranet: true, read: (r) => r.text() })).rejects.toThrow(
      'is private',
    );
    expect(site.connections()).toBe(0);
  });
});

describe('robots.txt', () => {
  const robots = { '/robots.txt': 'User-agent: footnote\nDisallow: /page', '/open': HTML };

  it('binds pages that we found, and is fetched once', async () => {
    const { site, read } = await setUp({ ...robots, '/moved': { redirect: '/page' } });
    await Promise.all([expect(read('/page', found)).rejects.toThrow('robots.txt'), read('/open', found)]);
    await expect(read('/moved', found)).rejects.toThrow('robots.txt');
    expect(site.paths()).toEqual(['/robots.txt', '/open', '/moved']);
  });

  it('does not bind an address that a person gave, which opens it to no one else', async () => {
    const { site, read } = await setUp(robots);
    expect(await read('/page')).toMatchObject(PAGE);
    expect(site.paths()).toEqual(['/page']);
    await expect(read('/page', found)).rejects.toThrow('robots.txt');
  });

  it('gives up a page whose rules would take seconds to match', async () => {
    const path = `/${'a'.repeat(4000)}`;
    const { read } = await setUp({
      '/robots.txt': `User-agent: *\n${'Disallow: /*aaaaaaaab\n'.repeat(20_000)}`,
      [path]: HTML,
    });
    await expect(read(path, found)).rejects.toThrow('robots.txt');
  });

  it('closes a site for a minute when it answers with a server error', async () => {
    const { site, read, clock } = await setUp({ '/robots.txt': { status: 503 } });
    await expect(read('/page', found)).rejects.toThrow('robots.txt');
    site.pages['/robots.txt'] = '';
    clock.advance(MINUTE);
    expect(await read('/page', found)).toMatchObject(PAGE);
  });

  it.each([{ hang: true }, { endless: 'flood' }])('does not hold pages up: %j', async (file) => {
    const skip = skippableDeadlines();
    const { site, read } = await setUp({ '/robots.txt': file, '/open': HTML });
    const page = read('/page', found);
    await expect.poll(site.paths).toContain('/robots.txt');
    await skip(1.5 * SECOND);
    expect(await page).toMatchObject(PAGE);
    await skip(5 * SECOND);
    expect(await read('/open', found)).toMatchObject(PAGE);
    expect(site.paths()).toEqual(['/robots.txt', '/page', '/open']);
  });
});
