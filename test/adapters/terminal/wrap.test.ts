import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { wrap } from '../../../adapters/terminal/wrap.ts';

describe('an answer on a narrow screen', () => {
  it('breaks between words, and keeps a quote indented and an address whole', () => {
    const text =
      'Sales fell by a fifth in 2024.\n\n[1] Report https://pumps.example/market\n    “They fell by 22% in all”';
    expect(wrap(text, 20).split('\n')).toEqual([
      'Sales fell by a',
      'fifth in 2024.',
      '',
      '[1] Report',
      'https://pumps.example/market',
      '    “They fell by',
      '    22% in all”',
    ]);
  });

  it('leaves code and tables as they are', () => {
    const verbatim = '```py\nprint(sum(x for x in rows))\n```\n| Country | Sold in 2024 |';
    expect(wrap(`${verbatim}\nThat is all of it.`, 12)).toBe(`${verbatim}\nThat is all\nof it.`);
  });

  it('loses no word, and only a single word overflows', () => {
    const words = (text) => text.split(/\s+/).filter(Boolean);
    const property = fc.property(
      fc.stringMatching(/^[ab \n]*$/, { size: 'medium' }),
      fc.integer({ min: 1, max: 20 }),
      (text, width) => {
        const rows = wrap(text, width).split('\n');
        expect(rows.flatMap(words)).toEqual(words(text));
        expect(rows.filter((row) => row.length > width && words(row).length > 1)).toEqual([]);
      },
    );
    fc.assert(property, { seed: 1 });
  });
});
