import fc from 'fast-check';

const fragment = fc.oneof(
  fc.constantFrom(
    '\n',
    '\n\n',
    '\r\n',
    ' ',
    '. ',
    '\n# ',
    '\n## Sales\n',
    '\n```\n',
    '\n- ',
    '\n| a | b |\n| --- | --- |\n',
    '| 1 | 2 |\n',
  ),
  fc.constantFrom(
    'Heat pumps sold well. ',
    'Berlin ',
    '热泵销量下降。',
    'ปั๊มความร้อน',
    'مضخات الحرارة ',
    '🙂',
    '𠮷',
    '1,200.5',
    '<|endoftext|>',
  ),
  fc.string({ unit: 'grapheme', maxLength: 8 }),
);

/** Markdown, well and badly formed, in many scripts, with runs that have no space or stop. */
export const anyText = fc
  .array(fc.tuple(fragment, fc.constantFrom(1, 1, 1, 1, 1, 3, 20, 300)), { maxLength: 25, size: 'max' })
  .map((parts) => parts.map(([text, times]) => text.repeat(times)).join(''));
