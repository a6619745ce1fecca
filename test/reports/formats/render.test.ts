import { execFileSync } from 'node:child_process';
import { load } from 'cheerio/slim';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { extractText, getDocumentProxy } from 'unpdf';
import { describe, expect, it } from 'vitest';
import { renderReport } from '../../../src/reports/formats/render.ts';
import { toMarkdown } from '../../../src/reports/markdown.ts';
import type { Block, Report } from '../../../src/reports/report.ts';
import { FIRST_QUOTE, inOtherScripts, longReport, paragraph, reportOf, said, table, usualReport } from './samples.ts';

/** Each format as another program reads it back. */
const READERS = {
  async pdf(bytes: Uint8Array) {
    const pdf = await getDocumentProxy(new Uint8Array(bytes));
    const pages = await Promise.all(Array.from({ length: pdf.numPages }, (_, at) => pdf.getPage(at + 1)));
    const annotations = (await Promise.all(pages.map((page) => page.getAnnotations()))).flat();
    const { text } = await extractText(pdf);
    return { text: text.join('\n'), links: annotations.flatMap(({ unsafeUrl }): string[] => unsafeUrl ?? []) };
  },
  async docx(bytes: Uint8Array) {
    return READERS.html(Buffer.from((await mammoth.convertToHtml({ buffer: Buffer.from(bytes) })).value));
  },
  async html(bytes: Uint8Array) {
    const $ = load(Buffer.from(bytes).toString());
    $('head, .opened').remove();
    const links = $('a[href]')
      .toArray()
      .map(({ attribs }) => attribs.href ?? '');
    return { text: $.text(), links: links.filter((link) => !link.startsWith('#')), $ };
  },
};

const squeezed = (text: string) => text.replace(/[\s\p{Cf}]/gu, '');
const times = (text: string, part: string) => squeezed(text).split(squeezed(part)).length - 1;

/** Han characters so rare that no usual font has them. */
const RARE_HAN = '\u{30000}\u{30001}';

describe.each(['pdf', 'docx', 'html'] as const)('a report as %s', (format) => {
  async function read(report: Report) {
    const { file, note } = await renderReport(report, format);
    expect(note).toBeUndefined();
    return { ...(await READERS[format](file.bytes)), file };
  }

  it('holds all that the report says, in order', async () => {
    const { text, links, file } = await read(usualReport);
    expect(file.name).toBe(`heat-pump-sales-in-europe.${format}`);
    const expected = [
      usualReport.title,
      usualReport.question,
      '4 January 2027',
      'prices.pdf is protected',
      'to 2.2 million units.1',
      'a year before.1 calculated',
      'by spring.3 unchecked',
      'Italy 348,000 −5% A tax credit ended',
      'Rules were delayed.',
      'total += row["units"]',
      'European market report 2025 · pumps.example · 2025-02-18',
      FIRST_QUOTE,
      'search excerpt only',
      'Left out: not confirmed by the sources',
      'Sales will double by 2027.',
    ].map(squeezed);
    expect(expected.filter((part) => !squeezed(text).includes(part))).toEqual([]);
    const places = expected.map((part) => squeezed(text).indexOf(part));
    expect(places).toEqual(places.toSorted((a, b) => a - b));
    expect(links).toContain('https://pumps.example/method');
    expect(links).toContainEqual(expect.stringContaining('https://pumps.example/market#:~:text=Across'));
  });

  it('has contents only when it is long', async () => {
    expect((await read(usualReport)).text).not.toContain('Contents');
    const { text } = await read(longReport);
    expect(text).toContain('Contents');
    expect(times(text, 'Region 8')).toBe(2);
  });

  it('quotes the rows of one table under one header', async () => {
    expect(times((await read(usualReport)).text, 'Country | Units sold')).toBe(1);
  });

  it('does not repeat the quotes of a quotes-only brief', async () => {
    const brief = reportOf([{ type: 'quote', blocks: [paragraph(said(FIRST_QUOTE, 1, FIRST_QUOTE))] }], {
      kind: 'quotes',
    });
    expect(times((await read(brief)).text, FIRST_QUOTE)).toBe(1);
  });

  it('shows the chart of a table, and one that was asked for', async () => {
    const asked = { type: 'pie' as const, title: 'Shares by maker', labels: ['A', 'B'], series: [{ values: [1, 2] }] };
    const shown = await read({ ...usualReport, charts: [asked] });
    const words =
      '$' in shown
        ? shown
            .$('img')
            .toArray()
            .map(({ attribs }) => attribs.alt)
            .join()
        : shown.text;
    expect(words).toMatch(/Units sold by country.*Shares by maker/s);
  });

  it('writes Cyrillic and Greek, with headings and labels in that language', async () => {
    expect(squeezed((await read(inOtherScripts.ru)).text)).toMatch(/Продажиупалина22%.*вычислено.*Источники/);
    expect(squeezed((await read(inOtherScripts.el)).text)).toMatch(/Οιπωλήσεις.*Πηγές/);
  });

  it('links to nothing but http(s)', async () => {
    const urls = [
      'javascript:alert(1)',
      'file:///notes.txt',
      'data:text/html,x',
      '//a.example',
      'no address',
      'https://a.example/?q="<&>',
    ];
    const sentences = urls.map((url, at) => ({ ...said('', at + 1, 'A quote'), spans: [{ text: 'link ', url }] }));
    const sources = urls.map((url) => ({ kind: 'page' as const, title: 'A page', url }));
    const { links } = await read(reportOf([paragraph(...sentences)], { sources }));
    expect(new Set(links.map((link) => link.split('#')[0]))).toEqual(new Set(['https://a.example/?q=%22%3C&%3E']));
  });

  it('keeps any text as text, wherever it stands', async () => {
    const pieces = [
      '#panic()',
      '#read("x")',
      '$x$',
      '@ref',
      '<label>',
      '*',
      '_',
      '`',
      '//',
      '/*',
      '\\',
      '\\u{41}',
      '[',
      ']',
      '"',
      "'",
      '--',
      '~',
      '= ',
      '</w:t>',
      ']]>',
      '<!--',
      '<script>',
      '&amp;',
      '&',
      '{0}',
      '$&',
      ' ',
    ];
    const markup = fc
      .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 })
      .map((all) => `Z${all.join('')}Z`);
    const property = fc.asyncProperty(markup, async (text) => {
      const blocks: Block[] = [
        paragraph(said(text, 1, text)),
        table([[text], [text]], { 0: { citations: [] } }),
        { type: 'code', text },
      ];
      const report = reportOf([], {
        title: text,
        question: `${text}?`,
        sections: [{ heading: text, depth: 2, blocks }],
        sources: [{ kind: 'file', title: text }],
        notes: [text],
        leftOut: [text],
      });
      expect(times((await read(report)).text, text)).toBe(11);
    });
    await fc.assert(property, { seed: 7, numRuns: 30 });
  });

  it('survives control characters, broken surrogates, empty parts and any language tag', async () => {
    const noise = fc.string({
      unit: fc.constantFrom(...'\0\x08\x1b\t\n\r\u202e\ufffe\ufeff\ue000 a', '\ud800'),
      maxLength: 6,
    });
    const language = fc.constantFrom('', 'English', 'und', 'zh-Hant-TW', 'he', '"><', 'constructor');
    const property = fc.asyncProperty(noise, language, async (text, language) => {
      const blocks: Block[] = [
        paragraph(said(text, 1, text), said(text, 99)),
        table([[text, text], [text]]),
        { type: 'list', start: 0, items: [[], [paragraph()]] },
      ];
      const sections = [{ heading: text, depth: 6, blocks: [...blocks, paragraph(said('The end.'))] }];
      const shown = await read(reportOf([], { title: text, language, sections }));
      expect(shown.text).toContain('The end');
      expect(shown.text).not.toMatch(/(?![\n\t])[\p{Cc}\u202e\ufffe]/u);
    });
    await fc.assert(property, { seed: 7, numRuns: 25 });
  });
});

it('gives Markdown as it is', async () => {
  const { file } = await renderReport(usualReport, 'md');
  expect(Buffer.from(file.bytes).toString()).toBe(toMarkdown(usualReport));
});

it('gives DOCX, and says why, when no font has the letters for a PDF', async () => {
  const { file, note } = await renderReport(reportOf([paragraph(said(RARE_HAN))]), 'pdf');
  expect(note).toMatch(/no font for Chinese, so the report comes as DOCX instead of PDF\./);
  expect(file.name).toMatch(/\.docx$/);
  expect((await READERS.docx(file.bytes)).text).toContain(RARE_HAN);
});

it('keeps the table and says that its chart is missing when no font has the labels', async () => {
  const report = reportOf([
    table([
      ['Country', 'Share'],
      [RARE_HAN, '1%'],
      ['B', '2%'],
      ['C', '3%'],
    ]),
  ]);
  const { file, note } = await renderReport(report, 'docx');
  expect(note).toContain('a chart is left out');
  expect((await READERS.docx(file.bytes)).text).toContain(RARE_HAN);
});

it('sets Arabic in a PDF with the bundled fonts, and does not give up a PDF over an emoji', async () => {
  const { file, note } = await renderReport({ ...inOtherScripts.ar, notes: ['Done \u{1fae8}'] }, 'pdf');
  expect([file.contentType, note]).toEqual(['application/pdf', undefined]);
  expect((await READERS.pdf(file.bytes)).text).toMatch(/\p{sc=Arabic}/u);
});

it('keeps the ticks and crosses of a comparison in a PDF', async () => {
  const { file } = await renderReport(
    reportOf(
      [
        table([
          ['Plan', 'Export'],
          ['Team', '✅'],
          ['Basic', '❌'],
        ]),
      ],
      { kind: 'quotes' },
    ),
    'pdf',
  );
  expect(squeezed((await READERS.pdf(file.bytes)).text)).toMatch(/Team[✓✅].*Basic[✗❌]/u);
});

it('gives each of several readers their own PDF', async () => {
  const titles = ['First', 'Δεύτερο ✓', 'Third'];
  const files = await Promise.all(titles.map((title) => renderReport(reportOf([], { title }), 'pdf')));
  const texts = await Promise.all(files.map(({ file }) => READERS.pdf(file.bytes)));
  expect(texts.map(({ text }) => text.split('\n')[0])).toEqual(titles);
});

it('tells Word which words run from the right', async () => {
  const { file } = await renderReport(inOtherScripts.ar, 'docx');
  const $ = load(strFromU8(unzipSync(file.bytes)['word/document.xml'] ?? new Uint8Array()), { xml: true });
  const leftward = $('w\\:r:has(w\\:rtl)').text();
  expect(leftward).toContain('انخفضت المبيعات بنسبة 22%');
  expect(leftward).not.toContain('EHPA');
  expect($('w\\:bidiVisual')).toHaveLength(1);
});

it('loads no library until a format needs it', () => {
  const script = `
    import { register } from 'node:module';
    const hook = 'export const resolve = (name, at, next) => /^(vega|docx|@resvg|@myriad)/.test(name) ? Promise.reject(new Error(name)) : next(name, at)';
    register('data:text/javascript,' + encodeURIComponent(hook));
    await import('./src/reports/charts/draw-chart.ts');
    const { renderReport } = await import('./src/reports/formats/render.ts');
    for (const format of ['md', 'html', 'docx'])
      console.log(await renderReport(${JSON.stringify(reportOf([]))}, format).then(() => 'light', () => 'loads'));`;
  const output = execFileSync(process.execPath, ['--import', 'tsx', '--input-type=module'], { input: script });
  expect(output.toString().trim().split('\n')).toEqual(['light', 'light', 'loads']);
});
