import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitMessage } from '../../src/chat/split.ts';

const room = { messageLength: 200, messageBlocks: 5, tables: true };
const TABLE = '| Country | Sold |\n| --- | --- |\n| France | 546,000 |\n| Italy | 348,000 |';

describe('splitting a message', () => {
  it('reopens a fence in each part', () => {
    const lines = Array.from({ length: 300 }, (_, at) => `  x${at} = ${at}`);
    const parts = splitMessage(`\`\`\`python\n${lines.join('\n')}\n\`\`\``, room);
    expect(parts.flatMap((part) => /^```python\n(.*)\n```$/s.exec(part)[1].split('\n'))).toEqual(lines);
  });

  it('repeats the header of a long table', () => {
    const parts = splitMessage(TABLE + '\n| Spain | 1 |'.repeat(40), room);
    expect(parts.filter((part) => !part.startsWith('| Country | Sold |\n| --- |'))).toEqual([]);
    expect(parts.join('\n').match(/Spain/g)).toHaveLength(40);
  });

  it('cuts between emoji, never inside one', () => {
    const family = '👩‍👩‍👧‍👦';
    for (const part of splitMessage(family.repeat(100), room)) expect(part.replaceAll(family, '')).toBe('');
  });

  it('aligns a table where there are none, or lists it when it would not line up', () => {
    const plain = { ...room, tables: false };
    expect(splitMessage(TABLE, plain)).toEqual([
      '```\nCountry  Sold\n-------  -------\nFrance   546,000\nItaly    348,000\n```',
    ]);
    expect(splitMessage(TABLE.replace('France', '法国'), plain)[0]).toContain('- Country: 法国 · Sold: 546,000');
  });

  it('keeps every word, in order, in parts that fit', () => {
    const word = fc.stringMatching(/^[a-z]{1,12}$/).map((letters) => `w${letters}`);
    const line = fc
      .array(fc.oneof(word, fc.constantFrom('🙂', '日本語。', '**', '`')), { minLength: 1, maxLength: 60 })
      .map((words) => words.join(' '));
    const lines = fc.array(line, { minLength: 1, maxLength: 8 });
    const block = fc.oneof(
      line.map((text) => `x ${text}`),
      lines.map((items) => items.map((item) => `- x ${item}`).join('\n')),
      lines.map((items) => `> x ${items.join('\n> x ')}`),
      lines.map((items) => `~~~\n${items.join('\n')}\n~~~`),
    );
    const wordsIn = (text: string) => text.match(/w[a-z]+|🙂|日/gu);
    const property = fc.property(fc.array(block, { minLength: 1, maxLength: 10 }), (blocks) => {
      const parts = splitMessage(blocks.join('\n\n'), room);
      expect(parts.filter((part) => part.length > room.messageLength || !part.isWellFormed())).toEqual([]);
      expect(wordsIn(parts.join('\n'))).toEqual(wordsIn(blocks.join('\n')));
    });
    fc.assert(property, { seed: 1 });
  });
});
