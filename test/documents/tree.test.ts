import { load } from 'cheerio/slim';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseTree, textOf } from '../../src/documents/tree.ts';

const outline = (markup, xmlMode = false) =>
  parseTree(markup, { xmlMode })
    .slice(1)
    .map((element) => [element.tag, { ...element.attributes }, textOf(element)]);

it.each([
  ['a script', '<script>if (a<b) "<p>x</p>"</SCRIPT >y', [['script', {}, 'if (a<b) "<p>x</p>"']]],
  ['a comment', '<p>a<!-- <b>x</b> -->b<!-->c<!-- never closed <i>', [['p', {}, 'abc']]],
  ['a quoted value', `<P Title='a>b' title=c hidden>x`, [['p', { title: 'a>b', hidden: '' }, 'x']]],
  ['an address', '<a href=/a?b&copy=1&amp;c/>1 < 2 &copy', [['a', { href: '/a?b&copy=1&c/' }, '1 < 2 ©']]],
  ['a slash that closes nothing', '<div hidden />x', [['div', { hidden: '' }, 'x']]],
  ['a value that is cut short', '<p id="a>b', [['p', { id: 'a>b' }, '']]],
])('reads %s as markup or text, whichever it is', (_, markup, elements) => {
  expect(outline(markup)).toEqual(elements);
});

it("keeps XML's capitals and character data, and lets any element close itself", () => {
  expect(outline('<?xml version="1.0"?><a:T Id="1"/><title><![CDATA[<&>]]><b/></title>', true)).toEqual([
    ['a:T', { Id: '1' }, ''],
    ['title', {}, '<&>'],
    ['b', {}, ''],
  ]);
});

it('repairs broken markup as an established parser does', () => {
  const tag = fc.constantFrom(...'p div ul li dd dt table tbody tr td th h1 a br img select option button'.split(' '));
  const attribute = fc.constantFrom('', ' a', ' a=1', ' B = "x > y"', " c='&lt;'", ' /');
  const piece = fc.oneof(
    fc.tuple(tag, attribute, attribute).map((parts) => `<${parts.join('')}>`),
    tag.map((name) => `</${name}>`),
    fc.constantFrom('word ', '&eacute;', '< ', '<!-- <p> -->', '<style>a>b{}</style>', '<svg><path/>x</svg>'),
  );
  const property = fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
    const $ = load(pieces.join(''));
    const expected = [...$('*')].map((element) => [element.name, { ...element.attribs }, $(element).text()]);
    expect(outline(pieces.join(''))).toEqual(expected);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
