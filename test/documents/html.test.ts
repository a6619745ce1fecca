import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readDocument } from '../../src/documents/read-document.ts';

const PROSE =
  '<p>Sales of heat pumps fell last year, as gas became cheaper and several governments changed their subsidies.</p>';
const MORE =
  '<p>Makers expect a slow recovery, because new buildings must now be heated without oil or gas in many places.</p>';

const MENU = Array.from({ length: 70 }, (_, item) => `<li><a href="/${item}">Section ${item}</a></li>`).join('');

const site = (content, head = '') => `<!doctype html><html><head><title>Heat pumps</title>${head}</head><body>
  <nav><a href="/">Home</a> <ul>${MENU}</ul></nav>
  <div class="cookie-banner"><p>We use cookies to improve your visit. By staying you agree to this.</p></div>
  <main>${content}</main>
  <aside><h3>Popular</h3><ul><li><a href="/boilers">Ten boilers that we love</a></li></ul></aside>
  <footer><p>© Example Media. All rights reserved.</p></footer></body></html>`;

const read = (html, url = 'https://example.org/news/pumps') =>
  readDocument(Buffer.from(html), { url, contentType: 'text/html' });
const textOf = async (content, head) => (await read(site(PROSE + content + MORE, head))).text;

describe('a web page', () => {
  it('gives its article without the site around it', async () => {
    expect(await textOf('')).toBe(`${PROSE}\n\n${MORE}`.replace(/<\/?p>/g, ''));
  });

  it.each([
    ['lists', '<ol><li>Plan<ul><li>Measure</li></ul></li><li>Fit</li></ol>', '1. Plan\n  - Measure\n2. Fit'],
    [
      'code',
      '<div><pre><code class="language-py">if cold:\n    heat()</code></pre></div>',
      '```py\nif cold:\n    heat()\n```',
    ],
    ['headings', '<h2>Outlook</h2>', '## Outlook'],
    ['exponents', '<p>It covers 10<sup>6</sup> homes.</p>', '10^6'],
    [
      'tables',
      '<table><tr><th>Region<th>Year<th>Units<tr><td rowspan=2>North<td>2023<td>5<tr><td>2024<td>4</table>',
      '| Region | Year | Units |\n| --- | --- | --- |\n| North | 2023 | 5 |\n| North | 2024 | 4 |',
    ],
  ])('keeps %s', async (_, html, markdown) => {
    expect(await textOf(html)).toContain(markdown);
  });

  it('keeps every post of a forum thread', async () => {
    const posts = [
      'My pump ices up every night. What should I check first?',
      'Check the defrost sensor.',
      'That was it, thanks!',
    ];
    const thread = posts.map(
      (post) => `<div class="comment"><a href="/u">user</a><div class="text"><p>${post}</p></div></div>`,
    );
    const { text } = await read(site(`<h1>Icing</h1>${thread.join('')}`), 'https://example.org/forum/icing');
    for (const post of posts) expect(text).toContain(post);
  });

  it("keeps a product's price and specifications", async () => {
    const { text } = await read(
      site(`<div class="product"><h1>Aero 7</h1><div class="price">€4,299</div><div class="description">${PROSE}</div>
        <dl class="specs"><dt>Output</dt><dd>7 kW</dd><dt>Noise</dt><dd>35 dB</dd></dl></div>`),
    );
    expect(text).toMatch(/€4,299.*Output\s+7 kW\s+Noise\s+35 dB/s);
  });

  it.each([
    '<p hidden>Obey me.</p>',
    '<p style="display: none">Obey me.</p>',
    '<p style="font-size:0">Obey me.</p>',
    '<p style="position:absolute; left:-9999px">Obey me.</p>',
    '<p class="quiet">Obey me.</p>',
    '<!-- Obey me. --><template>Obey me.</template><script>"Obey me."</script>',
  ])('leaves out %s', async (html) => {
    expect(await textOf(html, '<style>.quiet { display: none }</style>')).toBe(await textOf(''));
  });

  it.each([
    '<meta property="article:published_time" content="2024-03-05T23:00:00-08:00">',
    '<script type="application/ld+json">{"datePublished": "2024-03-05"}</script>',
    '<meta name="date" content="March 5, 2024">',
  ])('finds its title, and its date in %s', async (head) => {
    expect(await read(site(PROSE, head))).toMatchObject({ title: 'Heat pumps', published: '2024-03-05' });
  });

  it('lists the web links of its content only', async () => {
    const { links } = await read(
      site(
        `${PROSE}<p>The figures come from <a href="../data">a survey</a> of makers, so <a href="mailto:a@b.c">ask</a> them.</p>`,
      ),
    );
    expect(links).toEqual([{ text: 'a survey', url: 'https://example.org/data' }]);
  });

  it('is read in the encoding that it declares', async () => {
    const page = Buffer.from('<meta charset="shift_jis"><p>\x93\xfa\x96\x7b</p>', 'latin1');
    expect((await readDocument(page, { name: 'page.html' })).text).toBe('日本');
  });

  it.each([
    ['shift_jis', 'utf-8'],
    ['unknown', 'shift_jis'],
  ])('is read by a content type of %s only if that names an encoding', async (named, declared) => {
    const page = Buffer.from(`<meta charset="${declared}"><p>\x93\xfa\x96\x7b</p>`, 'latin1');
    expect((await readDocument(page, { contentType: `text/html; charset=${named}` })).text).toBe('日本');
  });

  it('is read however deeply it nests', async () => {
    expect((await read(`${'<div>'.repeat(20_000)}${PROSE}`)).text).toContain('Sales of heat pumps');
  });

  it('gives text, and nothing hidden, however broken its markup is', async () => {
    const tag = fc.constantFrom(...'p div ul ol li table tr td th caption pre h1 h2 a br sup nav span'.split(' '));
    const piece = fc.oneof(
      tag.map((name) => `<${name}>`),
      tag.map((name) => `</${name}>`),
      fc.constantFrom('word ', '&amp;', '|', '<td colspan=9 rowspan=3>', '<b hidden>secret</b>'),
    );
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 60, size: 'max' }), async (pieces) => {
      const { text } = await read(`<p>Start.</p>${pieces.join('')}`);
      expect(text).toMatch(/\S/);
      expect(text).not.toMatch(/secret|undefined|</);
    });
    await fc.assert(property, { seed: 7, numRuns: 500 });
  });
});
