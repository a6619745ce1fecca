import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const paths = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!found) throw new Error('Install Chromium, or set CHROMIUM to the path of its program.');
  return found;
}

/** Starts a browser for this file. The function opens a page from disk, as a reader who saved it would. */
export function useChromium() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  });
  afterAll(() => browser?.close());

  return async (html: Uint8Array | string, options?: BrowserContextOptions) => {
    const folder = await mkdtemp(join(tmpdir(), 'footnote-page-'));
    const file = join(folder, 'page.html');
    await writeFile(file, html);
    const page = await browser.newPage({ ...options, offline: true });
    onTestFinished(async () => {
      await page.close();
      await rm(folder, { recursive: true });
    });
    /** Requests for anything but the page itself, and whatever the console says. */
    const stirs: string[] = [];
    page.on('request', (request) => request.isNavigationRequest() || stirs.push(request.url()));
    page.on('console', (message) => stirs.push(message.text()));
    await page.goto(pathToFileURL(file).href);
    return { page, stirs };
  };
}
