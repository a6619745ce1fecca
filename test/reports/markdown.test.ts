import fc from 'fast-check';
import type { Nodes } from 'mdast';
import { expect, it } from 'vitest';
import { noUsage } from '../../src/core/usage.ts';
import { guessLanguage } from '../../src/reports/languages.ts';
import { toMarkdown } from '../../src/reports/markdown.ts';
import { sectionsToMarkdown } from '../../src/reports/markdown-text.ts';
import { markdownTree } from '../../src/reports/markdown-tree.ts';
import type { Block, Report, Source } from '../../src/reports/report.ts';

const paragraph = (text: string, citations = []): Block => ({
  type: 'paragraph',
  sentences: [{ spans: [{ text }], citations }],
});

function report(source: Partial<Source>, quote = 'Sales fell.', more: Partial<Report> = {}) {
  return toMarkdown({
    kind: 'report',
    question: 'Sales?',
    title: 'Sales',
    language: 'en',
    date: '2026-06-01',
    sections: [{ depth: 2, blocks: [paragraph('Sales fell.', [{ source: 1, quote }])] }],
    sources: [{ kind: 'page', title: 'Market', url: 'https://a.example/', ...source }],
    leftOut: [],
    notes: [],
    usage: noUsage,
    ...more,
  });
}

const nodesOf = (node: Nodes): Nodes[] => [node, ...('children' in node ? node.children.flatMap(nodesOf) : [])];
const textOf = (node: Nodes) =>
  nodesOf(node)
    .map((each) => ('value' in each ? each.value : ''))
    .join('');
const linksOf = (markdown: string) => nodesOf(markdownTree(markdown)).filter((node) => node.type === 'link');
const flat = (text: string) => text.replace(/\s+/g, ' ').trim();

const SIGNS = [
  ...'*_`~[]()<>#|\\!&-+=:.1a ',
  '\n',
  '\n\n',
  '    ',
  '\t',
  '\r',
  '&amp;',
  '<b>',
  '1. ',
  '---',
  '```',
  '[1]',
  '[^1]',
  '[x]',
  '語',
];
const texts = fc
  .array(fc.constantFrom(...SIGNS), { minLength: 1, maxLength: 8 })
  .map((parts) => parts.join(''))
  .filter((text) => text.trim() !== '');
const settings = { seed: 1, numRuns: 600 };

it('links to a source whatever its title and address hold', () => {
  const [link] = linksOf(report({ title: 'A > B ] and\n[C]', url: 'https://a.example/Pump_(heat)?q=a b' }));
  expect([textOf(link), decodeURI(link.url)]).toEqual(['A > B ] and [C]', 'https://a.example/Pump_(heat)?q=a b']);
});

it('shows the date and the quote, and links to the quote on its page', () => {
  const markdown = report({ published: '2025-02-03', url: 'https://a.example/#top' }, 'Year-on-year, R&D fell.');
  expect(markdown).toContain('a.example · 2025-02-03\n   - “Year-on-year, R&D fell.”');
  expect(linksOf(markdown)[1].url).toBe('https://a.example/#:~:text=Year%2Don%2Dyear%2C%20R%26D%20fell.');
});

it.each([
  ['Wie entwickelt sich der Absatz?', '## Quellen'],
  ['欧州の販売台数はどうですか', '## 出典'],
  ['欧洲的销量如何', '## 来源'],
  ['What does 寿司 mean in the first place?', '## Sources'],
])('heads the sources in the language of %s', (question, heading) => {
  expect(report({}, undefined, { language: guessLanguage(question) })).toContain(heading);
});

it.each([
  ['a paragraph', (text) => ({ blocks: [paragraph(text)] }), ['paragraph']],
  ['a heading', (text) => ({ heading: text, blocks: [] }), ['heading']],
  ['a list', (text) => ({ blocks: [{ type: 'list', items: [[paragraph(text)]] }] }), ['list', 'listItem', 'paragraph']],
  ['a quote', (text) => ({ blocks: [{ type: 'quote', blocks: [paragraph(text)] }] }), ['blockquote', 'paragraph']],
  [
    'a table',
    (text) => ({ blocks: [{ type: 'table', header: [''], rows: [{ cells: [[{ text }]], citations: [] }] }] }),
    ['table', 'tableRow', 'tableCell'],
  ],
])('keeps text as text in %s', (_, section, types) => {
  fc.assert(
    fc.property(texts, (text) => {
      const tree = markdownTree(sectionsToMarkdown([{ depth: 2, ...section(text) }]));
      expect([...new Set(nodesOf(tree).map(({ type }) => type))].filter((type) => type !== 'text')).toEqual([
        'root',
        ...types,
      ]);
      expect(flat(textOf(tree))).toBe(flat(text));
    }),
    settings,
  );
});

it('lets no title, question, quote or note change the shape of a report', () => {
  const shape = (text: string) => {
    const markdown = report({ title: text }, `a${text}`, {
      title: text,
      question: `${text} `,
      notes: [text],
      leftOut: [text],
    });
    return nodesOf(markdownTree(markdown)).flatMap(({ type }) => (type === 'text' ? [] : type));
  };
  fc.assert(
    fc.property(texts, (text) => void expect(shape(text)).toEqual(shape('plain'))),
    { ...settings, numRuns: 200 },
  );
});
