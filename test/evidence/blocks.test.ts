import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitBlocks, splitUnits } from '../../src/evidence/blocks.ts';
import { anyText } from './any-text.ts';

const visible = (text) => text.replace(/\s/g, '');

it('keeps each paragraph under the headings above it', () => {
  const blocks = splitBlocks(
    '# Pumps\n\nIntro.\n\n## Sales\n\nThey fell.\n\n## Prices\nThey rose.\n\n# Boilers\n\nOld.',
  );
  expect(blocks.map(({ headings, text }) => [headings.join(' > '), text])).toEqual([
    ['Pumps', 'Intro.'],
    ['Pumps > Sales', 'They fell.'],
    ['Pumps > Prices', 'They rose.'],
    ['Boilers', 'Old.'],
  ]);
});

it('keeps a short question with its answer', () => {
  expect(splitBlocks('Can I cancel?\n\nYes, at any time.')).toHaveLength(1);
});

it('takes a comment in a listing for code, not for a heading', () => {
  const text = '```sh\n# install\n\nnpm ci\n```';
  expect(splitBlocks(text)).toEqual([{ headings: [], header: '', text }]);
});

it('keeps the words of a page that is all headings', () => {
  const blocks = splitBlocks('# Prices\n\n## Basic costs $5\n\n## Pro costs $20');
  expect(blocks.map(({ text }) => text)).toEqual(['Basic costs $5', 'Pro costs $20']);
});

it('gives every part of a long table its header, and cuts no row', () => {
  const header = '| City | People |\n| --- | --- |\n';
  const rows = Array.from({ length: 200 }, (_, row) => `| St. Town ${row}. | ${row * 7} |`);
  const blocks = splitBlocks(`Census\n${header}${rows.join('\n')}`).slice(1);
  expect(blocks.length).toBeGreaterThan(5);
  expect(new Set(blocks.map((block) => block.header))).toEqual(new Set([header]));
  expect(blocks.flatMap(({ text }) => text.split('\n'))).toEqual(rows);
});

it('cuts any text into small verbatim blocks, and breaks no character', () => {
  fc.assert(
    fc.property(anyText, (page) => {
      for (const { text } of splitBlocks(page)) {
        expect(page).toContain(text);
        expect(text).toBe(text.trim());
        expect(text.length).toBeGreaterThan(0);
        expect(text.length).toBeLessThanOrEqual(2000);
        expect(text.isWellFormed()).toBe(true);
      }
    }),
    { seed: 1 },
  );
});

it('loses nothing but white space from text without headings and table headers', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const page = text.replace(/#|---/g, '');
      expect(
        visible(
          splitBlocks(page)
            .map(({ text }) => text)
            .join(''),
        ),
      ).toBe(visible(page));
    }),
    { seed: 2 },
  );
});

it('cuts any text into short units that join to give it back', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const units = splitUnits(text);
      expect(units.join('')).toBe(text);
      expect(units.filter((unit) => unit.length > 500)).toEqual([]);
    }),
    { seed: 3 },
  );
});

it('cuts one endless paragraph between its sentences, and loses none', () => {
  const text = Array.from({ length: 12_000 }, (_, at) => `Entry ${at} is here.`).join(' ');
  const blocks = splitBlocks(text).map((block) => block.text);
  expect(blocks.join(' ')).toBe(text);
  expect(blocks.every((block) => block.endsWith('here.'))).toBe(true);
});
