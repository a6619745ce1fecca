import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createFootnote } from '../../src/index.ts';
import { loadConversation } from '../../src/memory/conversations.ts';
import { listFacts } from '../../src/memory/find-facts.ts';
import { findReports } from '../../src/memory/past-reports.ts';
import { preferencesOf } from '../../src/memory/preferences.ts';
import { countTokens } from '../../src/model/tokens.ts';
import { localRequest } from '../../src/runs/run-locally.ts';
import { openSqliteStore } from '../../src/store/sqlite.ts';
import { setUp } from '../agent/setup.ts';
import { runProgram } from '../cli/program.ts';
import { call } from '../fakes/agent.ts';

function newHome() {
  const home = mkdtempSync(join(tmpdir(), 'footnote-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  return home;
}

async function open(home = newHome()) {
  const footnote = await createFootnote({ home });
  onTestFinished(footnote.close);
  return footnote;
}

function startSaving(home: string, name: string, count: number) {
  const script = new URL('saving-process.ts', import.meta.url).pathname;
  const child = spawn(process.execPath, ['--import', 'tsx', script, home, name, `${count}`]);
  let output = '';
  child.stdout.on('data', (text) => {
    output += text;
  });
  return { child, closed: once(child, 'close'), confirmed: () => output.split('\n').slice(0, -1) };
}

const notesIn = async (home) => (await (await open(home)).recall('note', { tokens: 1e6 })).map(({ text }) => text);

describe('memory in the library', () => {
  it('recalls what bears on a query within the budget, and stores a repeat once', async () => {
    const footnote = await open();
    for (let n = 0; n < 120; n++) await footnote.remember(`Room ${n} has a whiteboard`);
    const { id } = await footnote.remember('Our fiscal year starts in February');
    expect((await footnote.remember(' our fiscal year  starts in February. ')).id).toBe(id);
    expect((await footnote.recall('When does the fiscal year start?'))[0].id).toBe(id);
    const rooms = await footnote.recall('whiteboard', { tokens: 50 });
    expect(rooms.length).toBeGreaterThan(3);
    expect(rooms.reduce((sum, { text }) => sum + countTokens(text), 0)).toBeLessThanOrEqual(50);
    await expect(footnote.remember('x'.repeat(1001))).rejects.toThrow('a fact may have 1,000');
    await expect(footnote.remember(' ')).rejects.toThrow('nothing to remember');
  });

  it('hands the caller what the agent may not save by itself', async () => {
    const { footnote, play } = await setUp();
    play(call('remember', { fact: 'The gate code is 8841' }), 'It needs your consent.');
    const { offers } = await footnote.chat('save it', { files: [{ name: 'a.txt', bytes: Buffer.from('Code 8841') }] });
    expect(offers).toMatchObject([{ action: 'remember', input: { text: 'The gate code is 8841' } }]);
    expect(await footnote.recall('gate code')).toEqual([]);
  });

  it('loses no fact when two processes save at once', async () => {
    const home = newHome();
    await Promise.all(['Ana', 'Ben'].map((name) => startSaving(home, name, 150).closed));
    expect(new Set(await notesIn(home)).size).toBe(300);
  });

  it('loses no confirmed fact to kill -9', async () => {
    const home = newHome();
    const { child, closed, confirmed } = startSaving(home, 'Ana', 10_000);
    await expect.poll(() => confirmed().length).toBeGreaterThan(70);
    child.kill('SIGKILL');
    await closed;
    expect(await notesIn(home)).toEqual(expect.arrayContaining(confirmed().map((n) => `Ana note ${n}`)));
  });

  it('keeps a plain turn to one call of 1,800 tokens, however much it remembers', async () => {
    const { footnote, groq, play } = await setUp();
    for (let n = 0; n < 100; n++) await footnote.remember(`Tank ${n} holds ${n * 7} tonnes of cooling water`);
    play('A litre.');
    await footnote.chat('Which is larger, a litre or a quart?');
    expect(groq.requests).toHaveLength(1);
    expect(groq.requests[0].prompt).toContain('cooling water');
    expect(groq.requests[0].promptTokens).toBeLessThanOrEqual(1800);
  });

  // The fixture stands for the homes that people have. If this fails, migrate them: never rebuild the fixture.
  it('opens the memory of a format 1 database, whole', async () => {
    const path = join(newHome(), 'footnote.db');
    copyFileSync(new URL('format-1.db', import.meta.url), path);
    const store = openSqliteStore(path);
    onTestFinished(store.close);
    const { place, author } = localRequest('', 'planning');
    const { exchanges } = await loadConversation(store, place);
    const view = { store, place, asker: author, now: exchanges[0].at };

    expect(await listFacts(view)).toMatchObject([
      { text: 'Ich trinke Oolong 🍵', said: { scope: 'personal' } },
      { text: 'Our fiscal year starts in February', said: { scope: 'team' } },
    ]);
    expect(await preferencesOf(store, place, author.id)).toEqual({ format: 'pdf', timezone: 'Europe/Berlin' });
    expect(exchanges).toMatchObject([
      { question: 'how are heat pump sales doing in Europe?', report: { text: expect.stringContaining('48%') } },
      { question: 'thank you', answer: 'You are welcome.' },
    ]);
    expect(await findReports('heat pump sales', 1, view)).toMatchObject([{ title: 'What the sources say' }]);
  });
});

describe('memory in the terminal', () => {
  it('has the commands of chat, and numbers for buttons', async () => {
    const { env, play } = await setUp({}, { plan: 'paid' });
    play(call('file_list'), call('remember', { fact: 'The gate code is 8841' }), 'Press the button.');
    const lines = ['/remember I drink oolong', 'save the code', '/1', '/memory oolong', '/1', '/memory'];
    const { stdout } = await runProgram(['chat'], env, `${lines.join('\n')}\n`);
    expect(stdout).toMatch(/Saved for you.*oolong.*\/1 Save\nSaved for you.*8841.*Forgotten.*oolong.*1 fact:.*8841/s);
  });

  it("keeps a single turn's button for the next call to press", async () => {
    const { env, footnote, play } = await setUp({}, { plan: 'paid' });
    play(call('file_list'), call('remember', { fact: 'The gate code is 8841' }), 'Press the button.');
    await runProgram(['chat', '-p', 'save the code'], env);
    expect(await footnote.recall('gate code')).toEqual([]);
    await runProgram(['chat', '-p', '/1'], env);
    expect(await footnote.recall('gate code')).toHaveLength(1);
  });

  it("keeps a command's button for the next call too", async () => {
    const { env, footnote } = await setUp();
    await footnote.remember('I drink oolong');
    await runProgram(['chat', '-p', '/forget everything'], env);
    await runProgram(['chat', '-p', '/1'], env);
    expect(await footnote.recall('oolong')).toEqual([]);
  });

  it('understands "remember that" with no model', async () => {
    const { stdout } = await runProgram(['chat', '-p', 'Remember that I drink oolong'], { FOOTNOTE_HOME: newHome() });
    expect(stdout).toContain('Saved for you: “I drink oolong”');
  });
});
