import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { readDocument } from '../../src/index.ts';
import { call } from '../fakes/agent.ts';
import { markOf } from '../fakes/analyst.ts';
import { file, textOf } from '../setup-team.ts';
import { setUp } from './setup.ts';

const files = [
  file('lease.txt', 'Rent is 900 EUR a month.\n\nFormer landlord: Jane Doe, Acme Homes.'),
  file('rent.csv', 'Town,Rent\nBonn,900\nKiel,700\n'),
];
const CHART = call('make_chart', { type: 'bar', title: 'Rents', data: 'rent.csv', x: 'Town', y: ['Rent'] });

const application = ({ prompt }) => `# Application

Rent is 900 EUR a month ${markOf(prompt, 'Rent is 900')}.[^1]

---

![Rents by town](rents.png)

![Floor plan](https://invented.example/plan.png)

## References

- Jane Doe, Acme Homes

---

## Sources

1. Tenancy Weekly, https://invented.example/rents

[^1]: Heating is paid separately.
[^9]: Gartner market report`;

function expectWhole(text: string) {
  expect(text).toMatch(/a month \\?\[a\\?\].*Floor plan.*References.*Jane Doe.*\[a\\?\] Heating is paid separately/s);
  expect(text).not.toMatch(/invented|Tenancy|Gartner/);
}

async function write(name: string, content = application, attached = files) {
  const { footnote, play } = await setUp({}, { plan: 'paid' });
  play(CHART, (request) => call('file_write', { path: `outputs/${name}`, content: content(request) }), 'Saved.');
  const turn = await footnote.chat('write my application', { files: attached });
  const written = turn.files.find((each) => each.name === name);
  return { ...written, notes: turn.notes, text: (await readDocument(written.bytes, { name })).text };
}

it('keeps the rule, note, picture and references of an answer, and none of its own sources', async () => {
  const { footnote, play } = await setUp({}, { plan: 'paid' });
  play(CHART, application);
  const { text } = await footnote.chat('write my application', { files });
  expectWhole(text);
  expect(text).toContain('\n\n---\n\nRents by town (rents.png)');
});

it('keeps them in Markdown', async () => {
  const text = textOf(await write('application.md'));
  expectWhole(text);
  expect(text).toContain('\n\n---\n\n![Rents by town](rents.png)');
});

it('keeps them in a DOCX, with the chart once and in its place', async () => {
  const { text, bytes } = await write('application.docx');
  expectWhole(text);
  const xml = Buffer.from(unzipSync(bytes)['word/document.xml']).toString();
  expect(xml).toMatch(/a month.*<w:pBdr>.*<w:drawing>.*Floor plan/);
  expect(xml.match(/<w:drawing>/g)).toHaveLength(1);
});

it('keeps them in a PDF', async () => {
  const { text, bytes } = await write('application.pdf');
  expectWhole(text);
  expect(textOf({ bytes })).toContain('/Width 1440');
});

it('names a picture that it cannot show, and says so', async () => {
  const cutShort = { name: 'logo.png', bytes: Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\t\0\0\0\t', 'latin1') };
  const { text, notes } = await write('a.pdf', () => '![Our logo](uploads/logo.png)', [...files, cutShort]);
  expect(text).toContain('Our logo (logo.png)');
  expect(notes).toContainEqual(expect.stringMatching(/a\.pdf only names logo\.png/));
});

it('drops a list of pages whose titles echo the question', async () => {
  const { footnote, play } = await setUp({}, { plan: 'paid' });
  play(
    call('web_search', { queries: ['heat pump sales Europe'] }),
    ({ prompt }) =>
      `Heat pump sales in Germany dropped by 48% in 2024 ${markOf(prompt, '48%')}.\n\n## Sources\n\n- Heat pump sales in Europe`,
  );
  expect((await footnote.chat('How are heat pump sales in Europe?')).text).toMatch(/^[^#]*48%[^#]*$/);
});
