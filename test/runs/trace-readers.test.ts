import { describe, expect, it } from 'vitest';
import { trace } from '../../commands/trace.ts';
import { noUsage } from '../../src/core/usage.ts';
import { openJournal } from '../../src/runs/journal.ts';
import { newRun, saveRun } from '../../src/runs/run.ts';
import { agentTask } from '../../src/runs/tasks.ts';
import { clearanceAtTheMachine } from '../../src/runs/trace/clearance.ts';
import { tracePage } from '../../src/runs/trace/trace-page.ts';
import { openSqliteStore } from '../../src/store/sqlite.ts';
import { wordsOf } from '../fakes/traced-runs.ts';
import { textOf } from '../setup-team.ts';

const INSIDERS = { kind: 'public', outsiders: false };
const WITH_GUESTS = { kind: 'public', outsiders: true };
const SHARED_LINK = 'https://docs.example/d/CAPABILITY';

const PASSAGES = [
  { source: { kind: 'fact', title: 'Remembered' }, text: `PERSONAL: my CV is at ${SHARED_LINK}` },
  { source: { kind: 'page', title: 'CV', url: SHARED_LINK }, text: 'Ten years at Initech.' },
  { source: { kind: 'page', title: 'Wiki', url: 'http://wiki.corp/INTRANET' }, text: 'The wiki says so.' },
  { source: { kind: 'file', title: 'knowledge/prices.md' }, text: 'KNOWLEDGE' },
  { source: { kind: 'message', title: 'Message from ben' }, text: 'MESSAGE' },
  { source: { kind: 'tool', title: 'Python' }, text: 'OUTPUT' },
];
const SECRETS = ['PERSONAL', 'CAPABILITY', 'Initech', 'INTRANET', 'KNOWLEDGE', 'MESSAGE', 'OUTPUT', 'SUBQUESTION'];

/** Ana's turn, whose answer cites a fact and shows none of the passages. */
async function anasRun(audience = INSIDERS) {
  const store = openSqliteStore(':memory:');
  const place = { platform: 'slack', team: 'T', channel: 'C', thread: '1', audience };
  const request = { id: '1', author: { id: 'ana', name: 'ana' }, text: 'Am I ready?', files: [], place };
  const citations = [{ source: 1, quote: PASSAGES[0].text }];
  const sentences = [{ spans: [{ text: 'You have a CV.' }], citations, verdict: 'confirmed' }];
  const sections = [{ depth: 2, blocks: [{ type: 'paragraph', sentences }] }];
  const notes = ['Saved for you: “RETOLD”'];
  const report = { kind: 'answer', sections, sources: [PASSAGES[0].source], leftOut: [], notes, usage: noUsage };
  const ending = { kind: 'answered', report, reports: [], outputs: [] };
  const run = { ...newRun(request, agentTask(request.text), place, Date.now()), ending };
  await saveRun(store, run);

  const journal = await openJournal(store, run.id, {});
  journal.emit({ type: 'plan', parts: [{ question: 'SUBQUESTION', query: 'interviews' }] });
  for (const { source } of PASSAGES) if (source.url) journal.emit({ type: 'page', url: source.url, outcome: 'read' });
  journal.emit({ type: 'passages', passages: PASSAGES });
  journal.emit({ type: 'checklist', items: ['Study RETOLD'], done: 0 });
  await journal.close();

  function click(id, standing = 'member', today = audience, channel = 'C') {
    const lookUp = { describeUser: async () => ({ id, name: id, standing }), describePlace: async () => today };
    const pressed = { ...request, author: { id, name: id }, place: { ...place, channel } };
    return trace(run.id, { request: pressed, services: { store }, lookUp });
  }
  return { store, run, click };
}

const secretsIn = ({ file }) => SECRETS.filter((secret) => textOf(file).includes(secret));

describe('"How I got this"', () => {
  it('shows the asker everything, in private', async () => {
    const outcome = await (await anasRun()).click('ana');
    expect(outcome).toMatchObject({ kind: 'reply', private: true, file: { contentType: 'text/html' } });
    expect(secretsIn(outcome)).toEqual(SECRETS);
    expect(textOf(outcome.file)).not.toContain('Withheld');
  });

  it('shows the owner of a Discord DM everything, though they have no standing there', async () => {
    const { click } = await anasRun({ kind: 'direct', outsiders: false });
    expect(secretsIn(await click('ana', 'outsider'))).toEqual(SECRETS);
  });

  it.each(['member', 'admin'])("shows another %s the team's sources, and nothing of the asker's", async (standing) => {
    const outcome = await (await anasRun()).click('ben', standing);
    expect(secretsIn(outcome)).toEqual(['INTRANET', 'KNOWLEDGE', 'SUBQUESTION']);
    expect(wordsOf(textOf(outcome.file))).toMatch(/Withheld: 1 page, 4 passages, 1 quote\..*You have a CV. confirmed/);
  });

  it.each([
    ['a guest who joined later', 'gus', 'guest', WITH_GUESTS],
    ['a guest whom the audience does not show yet', 'gus', 'guest', INSIDERS],
    ['a member, once guests can read the thread', 'ben', 'member', WITH_GUESTS],
    ['an asker who has become a guest', 'ana', 'guest', WITH_GUESTS],
    ['anyone, where the platform will not say who can read', 'ben', 'member', { kind: 'unknown', outsiders: true }],
  ])('shows only what the thread does to %s', async (_, id, standing, today) => {
    const outcome = await (await anasRun()).click(id, standing, today);
    expect(secretsIn(outcome)).toEqual([]);
    expect(textOf(outcome.file)).toContain('6 passages');
  });

  it('opens nothing from another channel', async () => {
    const { click } = await anasRun();
    await expect(click('ana', 'member', INSIDERS, 'ELSEWHERE')).rejects.toThrow('I no longer have that run');
  });
});

it('keeps the facts of a run in chat from the operator, and the sentences that rest on them', async () => {
  const { store, run } = await anasRun();
  const file = await tracePage(store, run, clearanceAtTheMachine(run));
  expect(secretsIn({ file })).toEqual(['INTRANET', 'KNOWLEDGE', 'SUBQUESTION']);
  expect(textOf(file)).not.toMatch(/You have a CV|RETOLD/);
});
