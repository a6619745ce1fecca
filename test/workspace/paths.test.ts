import { posix } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FootnoteError } from '../../src/core/errors.ts';
import { normalisePath, uploadPath } from '../../src/workspace/paths.ts';

const pieces = [
  '..',
  '.',
  '/',
  '//',
  '\\',
  ' ',
  '\0',
  '\n',
  '~',
  'C:',
  'uploads',
  'Outputs',
  'workspace',
  'a',
  '\u0301',
  '\ud800',
];
const awkward = fc
  .array(fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'binary' })))
  .map((parts) => parts.join(''));
const seeded = { seed: 3, numRuns: 3000 };

describe('a path', () => {
  it.each([
    ['outputs/report.md', 'outputs/report.md'],
    ['./outputs//report.md', 'outputs/report.md'],
    ['/outputs/report.md', 'outputs/report.md'],
    [' Outputs\\report.md\n', 'outputs/report.md'],
    ['workspace/../outputs/report.md', 'outputs/report.md'],
    ['notes.md', 'workspace/notes.md'],
    ['/etc/hosts', 'workspace/etc/hosts'],
    ['uploads/cafe\u0301.txt', 'uploads/café.txt'],
  ])('written as %j is %s', (sloppy, path) => {
    expect(normalisePath(sloppy)).toBe(path);
  });

  it.each([
    ['../secret', 'outside the workspace'],
    ['/uploads/../../secret', 'outside the workspace'],
    ['', 'is a folder'],
    ['outputs', 'is a folder'],
    ['outputs/charts/', 'is a folder'],
    ['a\0b', 'control character'],
    ['a'.repeat(501), 'too long'],
  ])('that cannot name a file is refused with the cause (%#)', (path, cause) => {
    expect(() => normalisePath(path)).toThrow(cause);
  });

  it('is refused, or stays in one of the three folders and keeps its spelling from then on', () => {
    fc.assert(
      fc.property(awkward, (sloppy) => {
        let path: string;
        try {
          path = normalisePath(sloppy);
        } catch (error) {
          return void expect(error).toBeInstanceOf(FootnoteError);
        }
        expect(path).toMatch(/^(?:uploads|workspace|outputs)\/[^\\\p{Cc}]+$/u);
        expect(posix.resolve('/root', path)).toBe(`/root/${path}`);
        expect(normalisePath(path)).toBe(path);
      }),
      seeded,
    );
  });
});

describe("an attachment's name", () => {
  it('always gives a file directly in uploads/, and another for each copy', () => {
    fc.assert(
      fc.property(awkward, fc.constantFrom(1, 100), (name, times) => {
        const [first, second] = [1, 2].map((copy) => uploadPath(name.repeat(times), copy));
        expect(posix.dirname(first)).toBe('uploads');
        expect(posix.dirname(second)).toBe('uploads');
        expect(second).not.toBe(first);
      }),
      seeded,
    );
  });

  it.each(['売上 2024.xlsx', 'تقرير.pdf', 'Q1 "final" & (v2)?.csv', '.env', '👩‍🔬.txt'])('stays %s', (name) => {
    expect(uploadPath(name, 1)).toBe(`uploads/${name}`);
  });
});
