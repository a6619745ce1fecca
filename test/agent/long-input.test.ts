import { expect, it } from 'vitest';
import { file } from '../setup-team.ts';
import { setUp } from './setup.ts';

const lines = (length: number) => Array.from({ length }, (_, at) => `確認${at}鬱蒼、齟齬。`).join('\n');

it('shows the model all of a long question, at the cost of its files', async () => {
  const { footnote, groq, play } = await setUp();
  const question = `Proofread this.\n${lines(280)}`;
  play('Done.');
  await footnote.chat(question, { files: [file('style.txt', 'Proofread with care, and twice. '.repeat(280))] });
  expect(groq.requests[0].prompt).toContain(question);
});

it('refuses a question that the model cannot take whole', async () => {
  const { footnote, groq } = await setUp();
  await expect(footnote.chat(`Proofread this.\n${lines(490)}`)).rejects.toMatchObject({ reason: 'too-large' });
  expect(groq.requests).toEqual([]);
});
