import { expect, it } from 'vitest';
import { readDocument } from '../../src/index.ts';
import { call } from '../fakes/agent.ts';
import { markOf } from '../fakes/analyst.ts';
import { file, textOf } from '../setup-team.ts';
import { setUp } from './setup.ts';

const files = [file('app.py', 'def third(rows):\n    return rows[3]\n'), file('lease.txt', 'Rent is 900 EUR a month.')];

it('takes no subscript for a citation, in an answer or in a file', async () => {
  const { footnote, play } = await setUp();
  const content = '# Tool\n\nThe path is argv[1].\n\n![Chart](chart.png)\n';
  play(call('file_write', { path: 'outputs/README.md', content }), 'Use rows[2] in place of rows[3], or args[0].');
  const turn = await footnote.chat('mend it', { files });
  expect(turn.text).toBe('Use `rows[2]` in place of `rows[3]`, or `args[0]`.');
  expect(turn.files.map(textOf)).toEqual([content]);
});

it('keeps advice that holds a figure, labelled, and takes out a wrong figure from the file', async () => {
  const { footnote, play } = await setUp();
  play('Rent is 950 EUR a month. Set a timeout of 30 seconds.');
  expect((await footnote.chat('any advice?', { files })).text).toBe('Set a timeout of 30 seconds (unchecked).');
});

it('keeps the lines of a letter apart', async () => {
  const { footnote, play } = await setUp();
  const letter = 'Dear Ben,\nTuesday works.\n\nBest regards,\nAna\nSales';
  play(letter);
  expect((await footnote.chat('draft a reply', { files })).text).toBe(letter);
});

it.each([
  ['- [ ] buy milk\n- [x] call Bob', '- ☐ buy milk\n- ☑ call Bob'],
  ['| Task | Owner |\n|---|---|\n| Plan | |', '| Task | Owner |\n| --- | --- |\n| Plan |  |'],
  ['Meet on ~~Monday~~ Friday', 'Meet on \\~\\~Monday\\~\\~ Friday'],
])('keeps the meaning of %j', async (written, shown) => {
  const { footnote, play } = await setUp();
  play(written);
  expect((await footnote.chat('go')).text).toBe(shown);
});

it('checks a briefing from the web whose writer forgot to cite', async () => {
  const { footnote, play } = await setUp({}, { plan: 'paid' });
  const content = 'Heat pump sales in Germany dropped by 48% in 2024. Heat pump sales in Europe fell 90% in 2024.';
  play(
    call('web_search', { queries: ['heat pump sales Europe'] }),
    call('file_write', { path: 'outputs/brief.md', content }),
    'Heat pump sales in Germany dropped by 48% in 2024.',
  );
  const turn = await footnote.chat('brief me');
  expect(textOf(turn.files[0])).toMatch(/48% in 2024 \[1\]\.\n.*## Left out.*90%/s);
});

it('attaches no text under the name of a workbook, and says when a file will not be attached', async () => {
  const { footnote, play } = await setUp();
  const write = (path: string) => call('file_write', { path, content: '# Notes' });
  play(write('outputs/notes.xlsx'), write('notes.md'), 'Done.');
  const turn = await footnote.chat('for Excel, please');
  expect(turn.files).toEqual([]);
  expect(turn.toolCalls.map(({ output }) => output).join()).toMatch(/would not open.*only what is in outputs/);
});

it('hands over a saved file when the model then falls silent', async () => {
  const { footnote, groq } = await setUp();
  groq.script = ({ prompt }) =>
    prompt.includes('Saved outputs') ? '' : call('file_write', { path: 'outputs/a.txt', content: 'Hi' });
  const turn = await footnote.chat('save a greeting');
  expect(turn.files.map(textOf)).toEqual(['Hi']);
  expect(turn.notes[0]).toContain('Here is what I had saved.');
});

it.each(['pdf', 'docx'])('makes a real %s of Markdown that is saved as one, with its footnotes', async (ending) => {
  const { footnote, play } = await setUp();
  const content = (prompt) => `# Rent\n\nRent is 900 EUR a month ${markOf(prompt, 'Rent is')}.`;
  play(({ prompt }) => call('file_write', { path: `outputs/rent.${ending}`, content: content(prompt) }), 'Done.');
  const [{ name, bytes }] = (await footnote.chat('write it up', { files })).files;
  expect([name, Buffer.from(bytes.slice(0, 2)).toString()]).toEqual([`rent.${ending}`, ending === 'pdf' ? '%P' : 'PK']);
  expect((await readDocument(bytes, { name })).text).toMatch(/900 EUR a month.*Sources.*lease\.txt/s);
});

it('keeps an answer that only says which file it made, after a search too', async () => {
  const { footnote, play } = await setUp();
  const save = call('file_write', { path: 'outputs/a.txt', content: 'Notes' });
  play(call('web_search', { queries: ['heat pump sales'] }), save, 'I saved the notes as a.txt.');
  expect((await footnote.chat('take notes')).text).toBe('I saved the notes as a.txt.');
});

it('keeps an answer that is one bold word', async () => {
  const { footnote, play } = await setUp();
  play('**Paris**');
  expect((await footnote.chat('Capital of France?', { files })).text).toBe('**Paris**');
});

it('reads what an earlier call of the same reply wrote, and forgives a misnamed argument', async () => {
  const { footnote, play } = await setUp();
  const calls = [call('file_write', { path: 'a.txt', content: 'Hi' }), call('file_read', { path: 'a.txt' })];
  play({ toolCalls: calls.flatMap(({ toolCalls }) => toolCalls) }, call('file_read', { file_path: 'a.txt' }), 'Done.');
  expect((await footnote.chat('go')).toolCalls.slice(1).map(({ output }) => output)).toEqual(['Hi', 'Hi']);
});

it('says that a chart of figures which the model typed is unchecked', async () => {
  const { footnote, play } = await setUp();
  play(
    call('make_chart', { type: 'pie', title: 'Split', data: 'Who,Share\nA,60\nB,40', x: 'Who', y: ['Share'] }),
    'Done.',
  );
  expect(await footnote.chat('draw it')).toMatchObject({
    files: [{ name: 'split.png' }],
    notes: [expect.stringContaining('not checked')],
  });
});
