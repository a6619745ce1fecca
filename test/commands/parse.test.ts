import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseWords } from '../../commands/parse.ts';
import { research } from '../../commands/research.ts';

describe('options typed as words', () => {
  it.each([
    ['depth:deep site:europa.eu heat pumps', 'heat pumps', { depth: 'deep', site: 'europa.eu' }],
    ['heat pumps Depth: quick', 'heat pumps', { depth: 'quick' }],
    ['site: which is best?', 'site: which is best?', {}],
    ['is https://a.example/?site:x down at 10:30?', 'is https://a.example/?site:x down at 10:30?', {}],
  ])('reads "%s"', (words, text, options) => {
    expect(parseWords(research, words)).toEqual({ text, options });
  });

  it('finds an option wherever it stands, and leaves the other words as they are', () => {
    const words = fc.array(fc.stringMatching(/^[\w?$&.*(äö]{1,8}$/), { minLength: 1 });
    const property = fc.property(words, fc.nat(), (question, at) => {
      const typed = question.toSpliced(at % (question.length + 1), 0, 'since:2026').join(' ');
      expect(parseWords(research, typed)).toEqual({ text: question.join(' '), options: { since: '2026' } });
    });
    fc.assert(property, { seed: 1 });
  });
});
