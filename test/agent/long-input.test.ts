import { expect, it } from 'vitest';
import { analyst } from '../fakes/analyst.ts';
import { file, setUpTeam } from '../setup-team.ts';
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

it('keeps most of a long paste, and says what it left out', async () => {
  const { ana, ben, general, groq, ask } = await setUpTeam('slack', { script: analyst({ agent: () => 'Noted.' }) });
  const log = Array.from({ length: 330 }, (_, at) => `row ${at}: value ${at * 7} of the pasted log, fine`);
  const paste = await ben.say(general, log.join('\n'));
  expect((await ask(ana, paste.thread, 'what is in row 150?')).text).toContain('I skipped or cut 1 message.');
  expect(groq.requests[0].prompt).toContain('row 150: value');
});
