import { describe, expect, it } from 'vitest';
import { call, lastResult } from '../fakes/agent.ts';
import { markOf, passagesIn } from '../fakes/analyst.ts';
import { file, textOf } from '../setup-team.ts';
import { setUp } from './setup.ts';

const paragraph = (page: number, at: number) =>
  `Chapter ${page} reviews site ${page * 10 + at}. ${`The crew of site ${page * 10 + at} logged pumps, valves and meters during week ${at + 1}. `.repeat(6)}`;
/** About 500 words to a page. */
const handbook = (pages: number) =>
  Array.from(
    { length: pages },
    (_, page) => `## Chapter ${page}\n\n${[0, 1, 2, 3, 4].map((at) => paragraph(page, at)).join('\n\n')}`,
  );

describe('the agent with files', () => {
  it('reads the passage that matters, wherever it is, before its first step', async () => {
    const { footnote, play } = await setUp();
    const text = handbook(60).toSpliced(47, 0, 'The warranty on the compressor runs for seven years.').join('\n\n');
    play(({ prompt }) => `The warranty on the compressor runs for seven years ${markOf(prompt, 'The warranty on')}.`);
    const turn = await footnote.chat('How long is the compressor warranty?', { files: [file('manual.md', text)] });
    expect(turn).toMatchObject({ steps: 1, sources: [{ title: 'manual.md' }], claims: [{ verdict: 'confirmed' }] });
  });

  it.each([
    [60, /^I read all of manual.md, in \d+ sections/],
    [600, /^I read about \d+% of manual.md, spread evenly/],
  ])('summarises %i pages section by section, and says how much it covered', async (pages, note) => {
    const { footnote, groq } = await setUp();
    let hasAskedAgain = false;
    groq.script = ({ schemaName, prompt }) => {
      if (schemaName === 'section') {
        const { number, text } = passagesIn(prompt).at(-1);
        return { json: { points: [{ point: text.split('. ')[0], passage: number }] } };
      }
      if (hasAskedAgain) return [...new Set(prompt.match(/^- Chapter.*$/gm))].join('\n').replaceAll(' [', '. [');
      hasAskedAgain = true;
      return call('file_read', { path: 'manual.md' });
    };
    const turn = await footnote.chat('Summarise this', { files: [file('manual.md', handbook(pages).join('\n\n'))] });
    const sections = groq.requests.filter(({ schemaName }) => schemaName === 'section');
    expect(turn.notes).toEqual([expect.stringMatching(note)]);
    expect(turn.text).toMatch(/Chapter 59\d? [^\n]*$/);
    expect(turn.claims).toHaveLength(sections.length);
    expect(groq.refusals).toEqual([]);
  });

  it('sums a spreadsheet as Excel saves it in Germany, labels the figure, and charts it', async () => {
    const { footnote, play } = await setUp();
    const csv = '\ufeffUmsatz 2026\r\n\r\nRegion;Betrag\r\nNord;1.200,50\r\nSüd;800,25\r\nNord;99,25\r\n';
    const code =
      'from footnote import read_table\nprint("Total:", sum(r["Betrag"] for r in read_table("uploads/u.csv")))';
    play(
      call('python_exec', { code }),
      call('make_chart', { type: 'bar', title: 'By region', data: 'u.csv', x: 'Region', y: 'Betrag' }),
      ({ prompt }) => `The total is 2,100 ${markOf(prompt, 'Total: 2100')}.`,
    );
    const turn = await footnote.chat('chart the totals', { files: [file('u.csv', csv)] });
    expect(turn.text).toBe('The total is 2,100 [1] (calculated).');
    expect(turn.toolCalls[1].output).toContain('Nord: 1299.75');
    expect(turn.files.map(({ name }) => name)).toEqual(['by-region.png']);
  });

  it('finds the file that matters in a folder of hundreds, before its first step', async () => {
    const { footnote, groq, play } = await setUp();
    const files = Array.from({ length: 200 }, (_, at) => file(`note${at}.txt`, `Meeting ${at} was about lunch.`));
    files[150] = file('note150.txt', 'The warranty on the compressor runs for seven years.');
    play('Found it.');
    await footnote.chat('How long is the compressor warranty?', { files });
    expect(groq.requests[0].prompt).toContain('seven years');
  });

  it('describes a long spreadsheet rather than showing a part of it', async () => {
    const { footnote, groq, play } = await setUp();
    const rows = Array.from({ length: 5000 }, (_, at) => `item ${at},${at}`);
    play('Ask me about it.');
    await footnote.chat('look', { files: [file('big.csv', `name,amount\n${rows.join('\n')}`)] });
    expect(groq.requests[0].prompt).toMatch(/5,000 rows and 2 columns: \["name","amount"\].*read_table/s);
  });

  it('names a file that it cannot read, and goes on with the rest', async () => {
    const { footnote, groq, play } = await setUp();
    play('I read one of them.');
    const files = [{ name: 'x.bin', bytes: Uint8Array.of(0, 1, 2, 0) }, file('ok.txt', 'The gate code changed.')];
    expect((await footnote.chat('look', { files })).notes).toEqual([expect.stringContaining('x.bin')]);
    expect(groq.requests[0].prompt).toContain('The gate code changed.');
  });

  it('keeps the files of a conversation, finds them by name and content, and attaches only what is new', async () => {
    const { footnote, groq, play } = await setUp();
    const request = { conversation: 'one' };
    play(call('file_write', { path: 'outputs/a.py', content: 'x[1] = "walrus"' }), 'Saved.');
    expect((await footnote.chat('save it', request)).files.map(textOf)).toEqual(['x[1] = "walrus"']);

    play(call('file_search', { query: '*.py' }), call('file_search', { query: 'walrus' }), 'Found.');
    const turn = await footnote.chat('find it', request);
    expect(turn.toolCalls.map(({ output }) => output)).toEqual([
      expect.stringMatching(/^By name: outputs\/a.py/),
      expect.stringMatching(/^In outputs\/a.py: .*walrus/s),
    ]);
    expect(turn.files).toEqual([]);
    expect(groq.requests.at(-1).prompt).toMatch(/save it.*Saved\./s);

    play(call('file_list'), 'None.');
    await footnote.chat('and here?', { conversation: 'two' });
    expect(lastResult(groq.requests.at(-1))).toBe('There are no files yet.');
  });
});
