import fc from 'fast-check';
import { expect, it } from 'vitest';
import { claimsOf } from '../../src/reports/claims.ts';
import { sectionsToMarkdown } from '../../src/reports/markdown-text.ts';
import { parseDraft } from '../../src/reports/parse-draft.ts';

const rules = { cites: true, mayLink: (url: string) => url === 'https://given.example/' };
const claims = (markdown: string, given = rules) =>
  claimsOf(parseDraft(markdown, given).sections).map(({ text, citations }) => [
    text,
    ...citations.map(({ source }) => source),
  ]);

it.each([
  ['Sales fell [3].', 3],
  ['Sales fell.[3][7]', 3, 7],
  ['Sales fell. [3]', 3],
  ['Sales fell [3, 7].', 3, 7],
  ['Sales fell [3], [7].', 3, 7],
  ['Sales fell [3–5].', 3, 4, 5],
  ['Sales fell[^3].', 3],
  ['Sales fell【3†L6-L10】.', 3],
  ['Sales fell [3](https://invented.example).', 3],
])('reads the marks in %s', (markdown, ...numbers) => {
  expect(claims(markdown)).toEqual([['Sales fell.', ...numbers]]);
});

it('leaves brackets that are no marks', () => {
  expect(claims('Use `a[1]` here [2].')).toEqual([['Use a[1] here.', 2]]);
  expect(claims('【速報】販売は減少した[2]。')).toEqual([['【速報】販売は減少した。', 2]]);
  expect(claims('Take item [1].', { ...rules, cites: false })).toEqual([['Take item [1].']]);
});

it('joins wrapped lines, and keeps lines that stand apart', () => {
  expect(claims('Sales in\nGermany fell by\n48%\n[2]. Prices rose [3].')).toEqual([
    ['Sales in Germany fell by 48%.', 2],
    ['Prices rose.', 3],
  ]);
  expect(claims('販売は\n減少した[2]。')).toEqual([['販売は減少した。', 2]]);
  expect(claims('Germany: 48% [1]\nFrance: 24% [2]')).toEqual([
    ['Germany: 48%', 1],
    ['France: 24%', 2],
  ]);
  expect(claims('**Markets in 2024**  \nGermany fell [1]')).toEqual([['Markets in 2024'], ['Germany fell', 1]]);
});

it('reads a table row with its column names, and drops a column of marks', () => {
  expect(claims('| Country | Sales | Source |\n| - | - | - |\n| Italy | 348,000 | [4] |')).toEqual([
    ['Country: Italy; Sales: 348,000', 4],
  ]);
});

it('takes the title, a bold line as a heading, and none of the model’s own sources', () => {
  const draft = parseDraft(
    '```markdown\n# Pumps\n\n**Summary**\n\nFell [1].\n\n## Quellen\n\n1. Some blog\n```',
    rules,
  );
  expect([draft.title, ...draft.sections.map(({ heading }) => heading)]).toEqual(['Pumps', 'Summary']);
});

it('keeps a link only to an address that it was given', () => {
  const text = JSON.stringify(
    parseDraft('[a](https://given.example/), [b](https://no.example), <https://no.example> www.no.example', rules),
  );
  expect(text).toContain('"url":"https://given.example/"');
  expect(text).not.toContain('no.example');
});

it('reads any jumble of markup, and finds no address in it', () => {
  const pieces = [
    '[1]',
    '[',
    ']',
    '(',
    ')',
    '【2†L1】',
    '**',
    '*',
    '`',
    '```',
    '\n',
    '\n\n',
    '# ',
    '- ',
    '> ',
    '|',
    '| - |',
    '. ',
    '。',
    'Word',
    ' ',
    '<b>',
    '![',
    '](https://no.example)',
    '[^1]: ',
    '\\',
    '&#10;',
    '&nbsp;',
    '😀',
  ];
  const jumbles = fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(jumbles, (markdown) => void expect(JSON.stringify(parseDraft(markdown, rules))).not.toContain('"url"')),
    { seed: 1, numRuns: 500 },
  );
});

it('gives each sentence its own words and marks, however the lines are wrapped', () => {
  const words = fc.array(
    fc.constantFrom('fell', 'Germany', '4.5%', '**sharply**', 'U.S. makers', '`x.y`', '(roughly)'),
    { minLength: 1, maxLength: 6 },
  );
  const sentences = fc.array(fc.tuple(words, fc.integer({ min: 1, max: 99 }), fc.constantFrom(' ', '\n')), {
    minLength: 1,
    maxLength: 5,
  });
  fc.assert(
    fc.property(sentences, (written) => {
      const markdown = written.map(([own, mark, gap]) => `Sales${gap}${own.join(gap)} too [${mark}].`).join(' ');
      expect(claims(markdown)).toEqual(
        written.map(([own, mark]) => [`Sales ${own.join(' ').replace(/[*`]/g, '')} too.`, mark]),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("reads gpt-oss's habits: marks after the stop, a column of bare numbers, a bold heading and its own sources", () => {
  const markdown =
    '**Summary**  \nSales fell.【1】 Prices rose ([2]).\n\n| Land | Source |\n|-|-|\n| Italy | 3 |\n\nSources:\n\n1. A report';
  const { sections } = parseDraft(markdown, { cites: true, mayLink: () => false });
  expect(sections[0].heading).toBe('Summary');
  expect(claimsOf(sections).map(({ text, citations }) => [text, citations[0]?.source])).toEqual([
    ['Sales fell.', 1],
    ['Prices rose.', 2],
    ['Land: Italy', 3],
  ]);
});

it.each([
  ['quotes', `${'>'.repeat(10_000)} word`],
  ['lists', `${'- '.repeat(5000)}word`],
  ['emphasis', `${'*a '.repeat(3000)}word${' a*'.repeat(3000)}`],
])('reads %s nested thousands deep as text', (_, markdown) => {
  const { sections } = parseDraft(markdown, { cites: true, mayLink: () => false });
  expect(claimsOf(sections)[0].text).toContain('word');
});

it('keeps no made-up address inside HTML, where chat would link it', () => {
  const draft = parseDraft(
    '<div>\nhttps://no.example/?q=1\n</div>\n\nSee <a href="https://no.example">this</a>',
    rules,
  );
  expect(JSON.stringify(draft)).not.toContain('no.example');
});

const shown = (markdown: string) =>
  sectionsToMarkdown(
    parseDraft(markdown, { ...rules, kind: 'answer', isGiven: (text) => text.includes('Jane Doe') }).sections,
  );

it.each([
  '## References\n\nA reference is another name for an object [2].\n\n- Must be initialised [2]\n- Cannot be null',
  '## References\n\nDeclare one like this:\n\n```cpp\nint& r = x;\n```',
  '## References\n\n### Lvalue references\n\nThey bind to named objects.',
  '## References\n\n- Jane Doe, Manager at Acme\n- Bo Li, Initech, +44 20 7946 0000',
  '## References\n\nAvailable on request',
  '## References\n\nThere are two kinds.\n\n- Lvalue – Named Objects\n- Rvalue – Temporaries\n\nSee cppreference.com for the rest.',
  '## References\n\n| Kind | Binds to |\n| --- | --- |\n| Lvalue | Named objects [2] |',
  'References: available upon request.',
  '## Sources\n\n- Oily fish is rich in vitamin D [2].',
  '## Sources\n\n- Oily fish [2]\n- Egg yolks [3]',
  '## 来源\n\n维生素主要来自鱼类 [2]。',
  'Above.\n\n---\n\nBelow.',
])('keeps %j', (markdown) => {
  expect(shown(markdown)).toBe(markdown);
});

it.each([
  '---\n\n## References\n\n1. Smith, J. (2020). The effect of prices on sales. Energy Policy.\n2. Some blog',
  '## References\n\nThese were consulted:\n\n- [Heat pumps in Europe](https://no.example)\n- EHPA market report [1]',
  '## References\n\n[1] Sales fell in most of Europe.\n[2] Prices rose.',
  '## 5. References\n\n### Web\n\n- European Heat Pump Association\n\n**Print**\n\n- Energy Weekly, May 2024',
  '## References\n\n| # | Title |\n|-|-|\n| 1 | Heat Pump Market Review |',
  '**Sources consulted**\n\n- data on sales from the makers.',
  '**Sources:** company filings and the press.',
  '## References\n\nAll figures come from the sources below.\n\n- Energy Weekly',
  'References:\n\n- ehpa.org',
  '## Footnotes\n\n[^1]: EHPA, https://no.example',
  '[1]: https://no.example',
  '## References\n\n- Eurostat, energy statistics for households.\n- **Reuters**: the subsidy cuts',
  '## Sources\n\n```\n[1] EHPA https://no.example\n```',
  'References: International Energy Agency, The future of heat pumps.',
])('leaves out %j', (list) => {
  expect(shown(`Sales fell [1].\n\n${list}`)).toBe('Sales fell [1].');
});

it.each([
  'The report draws on a study by Smith and Jones.\n\n- Energy Weekly',
  '```bibtex\n@article{smith, url={https://no.example}}\n```',
])('leaves out of a research report the references that cite nothing: %j', (body) => {
  const { sections } = parseDraft(`Sales fell [1].\n\n## References\n\n${body}\n\n## Outlook\n\nUnclear.`, rules);
  expect(sectionsToMarkdown(sections)).toBe('Sales fell [1].\n\n## Outlook\n\nUnclear.');
});

it.each([
  'International Energy Agency, The future of heat pumps.',
  'EHPA, "Heat pump sales fell by a fifth".',
  '"Sales fell by a fifth, the association said."',
  'Passage 1.',
])('keeps the citation whose footnote reads %j', (note) => {
  expect(shown(`Sales fell[^1].\n\n[^1]: ${note}`)).toBe('Sales fell [1].');
});

it.each(['ARR – annual recurring revenue, net of refunds.', 'Prices include tax (since 2019).'])(
  'keeps the remark %j',
  (note) => expect(shown(`Sales fell[^1].\n\n[^1]: ${note}`)).toContain(note),
);

it('takes any footnote of a research report for a source, unless it cites one', () => {
  expect(claims('Sales fell[^1].\n\n[^1]: Eurostat, energy statistics for households.')).toEqual([['Sales fell.', 1]]);
});

it('keeps what follows a list of sources, and no source that strays into a real list', () => {
  expect(shown('Fell [1].\n\n## Sources\n\n1. Some blog\n\n---\n\nBest, Ana')).toBe('Fell [1].\n\n---\n\nBest, Ana');
  expect(shown('**References**\n\n- Energy Weekly\n\nBuy one now [2].')).toBe('Buy one now [2].');
  expect(shown('## References\n\n- Cannot be null\n- Must be bound\n- Stroustrup (2013)')).not.toContain('Stroustrup');
});

it('letters the footnotes that hold a remark, which can cite like any sentence', () => {
  expect(
    claims('Sales fell.[^1] Prices rose[^2].\n\n[^1]: Air units are not counted [4].\n[^2]: Energy Weekly'),
  ).toEqual([['Sales fell [a].'], ['Prices rose.', 2], ['[a] Air units are not counted.', 4]]);
});

it.each([
  ['![Plan](https://given.example/)', '[Plan](https://given.example/)'],
  ['![Plan](https://no.example/a.png)', 'Plan'],
  ['![Plan](//no.example/a.png)', 'Plan'],
  ['![](https://no.example/a.png)', '(link removed)'],
  ['![www.no.example](sandbox:/outputs/my%20plan.png)', '(link removed) (my plan.png)'],
])('shows the image %s without loading it', (markdown, text) => {
  expect(shown(markdown)).toBe(text);
});
