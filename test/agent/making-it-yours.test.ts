import { describe, expect, it } from 'vitest';
import { defineTool, z } from '../../src/index.ts';
import { call } from '../fakes/agent.ts';
import { markOf } from '../fakes/analyst.ts';
import { setUp } from './setup.ts';

describe('making it yours', () => {
  it('follows boot.md, as Notepad saves it too, and a system instruction', async () => {
    const { footnote, groq, play, putInHome } = await setUp({ system: 'Sign as Ada.' });
    await putInHome('boot.md', Buffer.from('\ufeffAnswer in rhyme.\r\n', 'utf16le'));
    play('Hello.');
    await footnote.chat('hi');
    expect(groq.requests[0].messages[0].content).toMatch(/Answer in rhyme\.\s+Sign as Ada\.$/);
  });

  it('searches knowledge rather than pasting it', async () => {
    const { footnote, groq, play, putInHome } = await setUp();
    await putInHome('knowledge/hr/leave.md', 'Parental leave lasts 26 weeks at full pay.');
    await putInHome('knowledge/parking.txt', 'The garage opens at six.');
    play(
      ({ prompt }) => `Parental leave lasts 26 weeks at full pay ${markOf(prompt, 'Parental leave lasts')}.`,
      'Hello.',
    );
    const turn = await footnote.chat('How long is parental leave?');
    expect(turn.sources).toMatchObject([{ title: 'knowledge/hr/leave.md' }]);
    await footnote.chat('Say hello');
    expect(groq.requests.map(({ prompt }) => /garage|Parental/.exec(prompt)?.[0])).toEqual(['Parental', undefined]);
    expect(groq.requests[0].prompt).not.toContain('garage');
  });

  it('lets a skill in the home folder replace a shipped one, brings its files, and names a faulty one', async () => {
    const { footnote, play, putInHome } = await setUp();
    await putInHome(
      'skills/research/SKILL.md',
      '\ufeff---\r\nname: research\r\ndescription: >\r\n  Our way.\r\n---\r\nAsk the library.',
    );
    await putInHome('skills/research/references/list.txt', 'Shelf 4');
    await putInHome('skills/broken/SKILL.md', 'No header');
    play(
      call('list_skills'),
      call('load_skill', { name: 'research' }),
      call('file_read', { path: 'references/list.txt' }),
      'Done.',
    );
    const { toolCalls, notes } = await footnote.chat('go');
    expect(toolCalls[0].output.match(/^- [\w-]+/gm)).toHaveLength(6);
    expect(toolCalls[0].output).toContain('- research: Our way.');
    expect(toolCalls[1].output).toMatch(/^Ask the library\./);
    expect(toolCalls[2].output).toBe('Shelf 4');
    expect(notes).toEqual([expect.stringMatching(/skills\/broken\/SKILL.md: it must start with/)]);
  });

  it('loads tools from the home folder, and cites what they return', async () => {
    const { footnote, play, putInHome } = await setUp();
    await putInHome(
      'tools/stock.mjs',
      `export default ({ z }) => ({ name: 'stock', description: 'Stock of a part.', input: z.object({ part: z.string() }),
        run: ({ part }) => 'There are 14 ' + part + ' in stock.' });`,
    );
    play(
      call('stock', { part: 'valves' }),
      ({ prompt }) => `There are 14 valves in stock ${markOf(prompt, '14 valves')}.`,
    );
    expect((await footnote.chat('valves?')).sources).toMatchObject([{ title: 'Result of stock' }]);
  });

  it('names the file and the fault of a tool that cannot be used', async () => {
    const { footnote, putInHome } = await setUp();
    await putInHome('tools/bad.mjs', "export default { name: 'bad', description: 'Bad.', run() {} };");
    await expect(footnote.chat('hi')).rejects.toThrow(/bad\.mjs: A tool needs a z\.object/);
  });

  it('wraps each call, tells the model of a tool that throws, and keeps to a step limit', async () => {
    const input = z.object({});
    const flaky = defineTool({
      name: 'flaky',
      description: 'Fails.',
      input,
      run: () => Promise.reject(new Error('Down')),
    });
    const wrapToolCall = ({ name }, run) => (name === 'run_command' ? 'Not allowed.' : run());
    const { footnote, play } = await setUp({ tools: [flaky], wrapToolCall, maxSteps: 2 });
    play(call('flaky'), call('run_command', { command: 'ls' }), 'No luck.');
    const turn = await footnote.chat('go');
    expect(turn.toolCalls.map(({ output }) => output)).toEqual(['flaky failed: Down', 'Not allowed.']);
    expect(turn).toMatchObject({ text: 'No luck.', steps: 2 });
    expect(turn.usage.costUsd).toBeGreaterThan(0);
  });

  it("runs on a caller's own provider", async () => {
    const provider = {
      complete: async ({ messages, tools }) =>
        messages.at(-1).role === 'tool'
          ? { text: `${tools.length > 10 ? 'No files.' : ''}`, usage: { inputTokens: 7, costUsd: 0.5 } }
          : { toolCalls: [{ id: '1', name: 'file_list', arguments: '{}' }] },
    };
    const { footnote, groq } = await setUp({ provider });
    expect(await footnote.chat('files?')).toMatchObject({ text: 'No files.', usage: { inputTokens: 7, costUsd: 0.5 } });
    expect(groq.requests).toEqual([]);
  });

  it('gives quotes with no key, and says how to add one', async () => {
    const { footnote } = await setUp({ model: undefined });
    const turn = await footnote.chat('How are heat pump sales doing in Europe?');
    expect(turn.text).toContain('fell 22%');
    expect(turn.notes[0]).toContain('GROQ_API_KEY');
  });
});
