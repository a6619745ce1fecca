import { describe, expect, it } from 'vitest';
import { defineTool, z } from '../../src/index.ts';
import { call, lastResult } from '../fakes/agent.ts';
import { markOf } from '../fakes/analyst.ts';
import { article } from '../fakes/world.ts';
import { setUp } from './setup.ts';

describe('the agent', () => {
  it('answers a plain question in one call of at most 1,800 tokens, with no footnotes', async () => {
    const { footnote, groq, play } = await setUp();
    play('A litre is a little more than a US quart: `a[1]` says 1.06.');
    const turn = await footnote.chat('Which is larger, a litre or a quart?');
    expect(turn).toMatchObject({ steps: 1, toolCalls: [], sources: [], claims: [], files: [] });
    expect(turn.text).toBe('A litre is a little more than a US quart: `a[1]` says 1.06.');
    expect(groq.requests).toHaveLength(1);
    expect(groq.requests[0].promptTokens).toBeLessThanOrEqual(1800);
  });

  it('footnotes what it found on the web, and drops what the pages do not say', async () => {
    const { footnote, web, play } = await setUp();
    play(call('web_search', { queries: ['heat pump sales Europe'] }), ({ prompt }) => {
      const mark = markOf(prompt, 'fell 22% in 2024');
      return `European heat pump sales fell 22% in 2024 ${mark}. They fell 31% in Spain ${mark}. See https://made-up.example/x.`;
    });
    const turn = await footnote.chat('How are heat pump sales doing?');
    expect(turn.text).toContain('fell 22% in 2024 [1].');
    expect(turn.text).not.toMatch(/31%|made-up/);
    expect(turn.sources).toMatchObject([{ url: `${web.url}/market` }]);
    expect(turn.claims.map(({ verdict }) => verdict)).toEqual(['confirmed', 'unconfirmed']);
  });

  it.each([
    ['invents a tool', call('browser.open', { id: 1 }), /There is no tool "browser.open". The tools are: web_search/],
    ['sends broken JSON', call('file_read', '{"path": "a'), /not valid JSON/],
    ['leaves out an argument', call('file_write', { path: 'a.md' }), /Wrong arguments.*content/s],
    ['names a missing file', call('file_read', { path: 'a.md' }), /There is no file a.md/],
    ['writes outside the workspace', call('file_write', { path: '../a', content: '' }), /outside the workspace/],
    ['writes over an upload', call('file_write', { path: 'uploads/a', content: '' }), /stays as it is/],
  ])('tells a model that %s', async (_, mistake, advice) => {
    const { footnote, groq, play } = await setUp();
    play(mistake, 'Sorry.');
    expect((await footnote.chat('go')).toolCalls).toMatchObject([{ failed: true }]);
    expect(lastResult(groq.requests.at(-1))).toMatch(advice);
  });

  it('repairs a lone query and a stray null', async () => {
    const { footnote, search, play } = await setUp();
    play(call('web_search', { queries: 'heat pumps' }), call('file_list', { path: null }), 'Nothing to add.');
    expect((await footnote.chat('go')).toolCalls.map(({ failed }) => failed)).toEqual([false, false]);
    expect(search.queries).toEqual(['heat pumps']);
  });

  it('runs a repeated call once, and gives its best answer when the model keeps at it', async () => {
    let runs = 0;
    const ping = defineTool({ name: 'ping', description: 'Ping.', input: z.object({}), run: () => `pong ${++runs}` });
    const { footnote, groq } = await setUp({ tools: [ping] });
    groq.script = ({ tools, schemaName }) =>
      schemaName
        ? { json: { not_shown: [], no_claim: [], shown: [] } }
        : tools.length > 0
          ? call('ping')
          : 'It answers.';
    const turn = await footnote.chat('is it up?');
    expect(runs).toBe(1);
    expect(turn.text).toContain('It answers');
    expect(turn.notes).toContain('I was repeating myself, so this is my best answer so far.');
  });

  it('stays within a free key to its step limit, then answers from its work', async () => {
    const { footnote, groq, web } = await setUp();
    const filler = (page) =>
      Array.from(
        { length: 40 },
        (_, line) => `Heat pump fact ${page}-${line} is about part ${page * line} of model ${line + page}.`,
      );
    for (let page = 0; page < 25; page++) web.pages[`/${page}`] = article(`Page ${page}`, ...filler(page));
    const addresses = Object.keys(web.pages).filter((path) => /\d/.test(path));
    let step = 0;
    groq.script = ({ tools, schemaName, prompt }) => {
      if (schemaName) return { json: { not_shown: [], no_claim: [], shown: [] } };
      if (tools.length > 0) return call('web_fetch', { url: web.url + addresses[step++], find: 'heat pump fact' });
      return `${/^\[(\d+)\] (Heat pump fact .*?\.)/m.exec(prompt).slice(1).reverse().join(' [')}]`;
    };
    const turn = await footnote.chat(`Read ${addresses.map((path) => web.url + path).join(' ')}`);
    expect(turn.notes).toEqual(['I reached my limit of steps, so this is my best answer so far.']);
    expect(turn).toMatchObject({ steps: 25, claims: [{ verdict: 'confirmed' }] });
    expect(groq.refusals).toEqual([]);
  });

  it('runs several calls side by side, sub-agents included, and keeps those from nesting', async () => {
    const { footnote, groq } = await setUp({}, { plan: 'paid' });
    const arrived = [];
    groq.script = async (request) => {
      const role = /Your role: (\w+)/.exec(request.prompt)?.[1];
      if (!role) {
        const spawn = (name) => ({ name: 'spawn_subagent', arguments: { role: name, task: 'Say who you are.' } });
        return lastResult(request) ? 'Both are here.' : { toolCalls: [spawn('left'), spawn('right')] };
      }
      arrived.push(request);
      await expect.poll(() => arrived.length).toBe(2);
      return `I am ${role}.`;
    };
    const turn = await footnote.chat('ask two helpers about the secret plan');
    expect(turn.toolCalls.map(({ output }) => output)).toEqual(['I am left.', 'I am right.']);
    expect(arrived[0].tools).not.toContain('spawn_subagent');
    expect(arrived[0].prompt).not.toContain('secret plan');
  });

  it('gives the quotes that it has when the day runs out half-way', async () => {
    const { footnote, groq, play } = await setUp();
    play(() => {
      groq.fail('day-limit', { times: 2 });
      return call('web_search', { queries: ['heat pump sales Europe'] });
    });
    const turn = await footnote.chat('How are heat pump sales doing?');
    expect(turn.text).toContain('> Heat pump sales in Europe fell 22%');
    expect(turn.notes[0]).toMatch(/^Quotes only/);
  });

  it('works with a server that has no tools', async () => {
    const { footnote, groq } = await setUp({}, { local: { lacks: ['tools'] } });
    groq.script = ({ prompt }) =>
      prompt.includes('Result of file_list')
        ? 'You have none.'
        : '{"tool_calls":[{"name":"file_list","arguments":{}}]}';
    expect(await footnote.chat('my files?')).toMatchObject({
      text: 'You have none.',
      toolCalls: [{ name: 'file_list' }],
    });
  });
});
