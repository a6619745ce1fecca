import { expect, it } from 'vitest';
import { renderReport } from '../../src/reports/formats/render.ts';
import type { Report } from '../../src/reports/report.ts';
import {
  FIRST_QUOTE,
  inOtherScripts,
  longReport,
  paragraph,
  reportOf,
  said,
  table,
  usualReport,
} from '../reports/formats/samples.ts';
import { PHONE, useChromium } from './chromium.ts';

const openPage = useChromium();
const open = async (report: Report, options = {}) => openPage((await renderReport(report, 'html')).file.bytes, options);
const pageWidth = () => document.documentElement.scrollWidth;

it('opens a quote under its sentence, and closes it again, with scripts off', async () => {
  const { page } = await open(usualReport, { javaScriptEnabled: false });
  const mark = page.getByRole('checkbox').first();
  const quote = page.getByText(FIRST_QUOTE).first();
  expect(await quote.isVisible()).toBe(false);

  await mark.click();
  const [above, below] = [await mark.boundingBox(), await quote.boundingBox()];
  expect((below?.y ?? 0) - (above?.y ?? 0)).toSatisfy((distance: number) => distance > 0 && distance < 100);
  expect(await page.locator('.opened:visible a').getAttribute('href')).toContain('pumps.example/market#:~:text=Across');

  await mark.click();
  expect(await quote.isVisible()).toBe(false);
});

it('opens a quote from the keyboard', async () => {
  const { page } = await open(usualReport);
  for (const key of ['Tab', 'Tab', 'Space']) await page.keyboard.press(key);
  expect(await page.locator('.opened:visible').innerText()).toContain('Der Absatz ging 2024');
});

it("opens a row's quote under that row on a phone", async () => {
  const { page } = await open(usualReport, PHONE);
  await page.getByRole('row', { name: 'Italy' }).getByRole('checkbox').tap();
  const opened = page.locator('.opened:visible');
  expect(await opened.innerText()).toContain('Italy | 348,000');
  const { x = -1, width = 0 } = (await opened.boundingBox()) ?? {};
  expect(x).toBeGreaterThanOrEqual(0);
  expect(x + width).toBeLessThanOrEqual(PHONE.viewport.width);
});

it('never scrolls sideways on a phone', async () => {
  const word = 'unbroken'.repeat(40);
  const wide = table([0, 1].map((row) => Array.from({ length: 10 }, (_, at) => `Specification ${row}${at}`)));
  const awkward = reportOf([paragraph(said(word, 1, word)), wide, { type: 'code', text: word }], { title: word });
  for (const report of [usualReport, awkward, inOtherScripts.ar]) {
    const { page } = await open(report, PHONE);
    await page.getByRole('checkbox').first().tap();
    expect(await page.evaluate(pageWidth)).toBe(PHONE.viewport.width);
  }
});

it('shows a chart drawn for the width of the screen, and loads nothing', async () => {
  for (const [options, width] of [
    [{}, 720],
    [PHONE, 360],
  ] as const) {
    const { page, stirs } = await open(usualReport, options);
    const chart = page.getByRole('img', { name: 'Units sold by country. France: 546000' });
    expect(await chart.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(width);
    expect(stirs).toEqual([]);
  }
});

it('goes from the contents to a section', async () => {
  const { page } = await open(longReport);
  await page.getByRole('link', { name: 'Region 5' }).click();
  const box = await page.getByRole('heading', { name: 'Region 5' }).boundingBox();
  expect(Math.abs(box?.y ?? 999)).toBeLessThan(50);
});

it('is dark in dark mode, but prints dark on white with each address written out', async () => {
  const { page } = await open(usualReport, { colorScheme: 'dark' });
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await paper()).toBe('rgb(21, 25, 30)');
  await page.emulateMedia({ media: 'print' });
  expect(await paper()).toBe('rgb(255, 255, 255)');
  expect(await page.getByText('https://pumps.example/market').isVisible()).toBe(true);
});

it('runs Arabic from the right, and an English quote in it from the left', async () => {
  const { page } = await open(inOtherScripts.ar);
  const direction = (element: Element) => getComputedStyle(element).direction;
  expect(await page.locator('h1').evaluate(direction)).toBe('rtl');
  expect(await page.getByText(FIRST_QUOTE).last().evaluate(direction)).toBe('ltr');
});

it('shows markup as the text that it is', async () => {
  const text = '</title></style><script>console.log(1)</script><img src="x.png"> &amp; <!--';
  const { page, stirs } = await open(reportOf([paragraph(said(text, 1, text))], { title: text }));
  expect(await page.title()).toBe(text);
  expect(await page.locator('h1').innerText()).toBe(text);
  expect(await page.locator('script, img').count()).toBe(0);
  expect(stirs).toEqual([]);
});
