import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadRun } from '../../src/runs/run.ts';
import { timelineOf } from '../../src/runs/trace/timeline.ts';
import { tracePage } from '../../src/runs/trace/trace-page.ts';
import { runProgram } from '../cli/program.ts';
import { gate } from '../fakes/agent.ts';
import { analyst, markOf } from '../fakes/analyst.ts';
import { FALL, INVENTED, RUNS, traceOfRun, wordsOf } from '../fakes/traced-runs.ts';
import { QUESTION } from '../fakes/world.ts';
import { setUpTeam, textOf } from '../setup-team.ts';

const lastRunId = ({ logs }) => logs.findLast(({ message }) => message === 'run ended').run;

async function wordsOfTrace(team, id = lastRunId(team)) {
  const { store } = team.services();
  return wordsOf(textOf(await tracePage(store, await loadRun(store, id), 'asker')));
}

describe('a trace', () => {
  it('shows queries, pages, passages, model calls and each claim of a short run', async () => {
    const pages = { '/gone': { status: 404 }, '/slow': { hang: true } };
    const words = wordsOf(await traceOfRun(RUNS.short(), { pages }));
    expect(words).toContain(`Search: ${QUESTION}`);
    expect(words).toMatch(/Model: write openai\/gpt-oss-120b · \d+ tokens in, \d+ out · \$0\.000\d+/);
    expect(words).toMatch(/Pages 3 of 5 read.*skipped \S+\/gone The page does not exist.*skipped \S+\/slow/);
    expect(words).toMatch(/Passages 4 chosen.*second fall in a row/);
    expect(words).toContain(`${FALL}. confirmed ${FALL}, to 2.2 million units. European heat pump market report`);
    expect(words).toContain(`${INVENTED}. unconfirmed, left out`);
  });

  it("shows a deep run's plan, and an agent's plan and tool calls", async () => {
    expect(wordsOf(await traceOfRun(RUNS.deep()))).toMatch(/Plan What are the figures\?.*look for gaps/);
    const words = wordsOf(await traceOfRun(RUNS.agent()));
    expect(words).toMatch(/Step 2: Take notes.*Searching the web.*Reading missing.txt failed.*workspace\/20.txt/);
    expect(words.match(/choose the next step/g)).toHaveLength(25);
  });

  it("shows a fact check's ruling over its quote", async () => {
    const team = await setUpTeam('slack');
    const against = (prompt) => ({
      passage: Number(markOf(prompt, FALL).slice(1, -1)),
      quote: FALL,
      stance: 'against',
    });
    const parts = [{ question: INVENTED, query: 'heat pump sales Europe 2024', answerWords: [] }];
    team.groq.script = analyst({
      plan: () => ({ json: { language: 'en', question: '', parts } }),
      weigh: ({ prompt }) => ({ json: { evidence: [against(prompt)] } }),
    });
    await team.ask(team.ana, (await team.ben.say(team.general, INVENTED)).thread, 'Is this true?');
    const words = await wordsOfTrace(team);
    expect(words).toContain(`Contradicted · ${INVENTED} ${FALL}`);
    expect(words).not.toContain('confirmed');
  });

  it('shows how far a stopped run got, and one that has yet to end', async () => {
    const hold = gate(analyst());
    const team = await setUpTeam('slack', { script: analyst({ write: hold.held }) });
    const thread = await team.research(team.ana, team.general, QUESTION);
    await hold.reached;
    await team.ana.click(await team.until(() => team.progressIn(thread)[0]), 'Stop');
    await team.answerIn(thread);
    expect(await wordsOfTrace(team)).toMatch(/This run was stopped.*Writing[\w ]* did not end.*3 of 3 read/);

    const { store } = team.services();
    const unfinished = { ...(await loadRun(store, lastRunId(team))), ending: undefined };
    expect(textOf(await tracePage(store, unfinished, 'asker'))).toMatch(/has not ended.*second fall in a row/s);
  });

  it("says why a run failed, without the key or the provider's words", async () => {
    const team = await setUpTeam('slack');
    team.groq.fail('spend-limit', { times: 9 });
    await team.ask(team.ana, team.general, 'hello');
    const words = await wordsOfTrace(team);
    expect(words).toMatch(/This run failed.*limit/);
    expect(words).not.toMatch(/org_01secret|gsk_/);
  });
});

describe('the timeline', () => {
  it('has one bar for a wait that is announced again, and it ends with the run', () => {
    const wait = (at, until) => ({ type: 'wait', reason: 'a limit', at, until }) as const;
    const search = { type: 'search', step: 'gather', query: 'q', at: 50 } as const;
    expect(timelineOf([wait(0, 30), wait(20, 90), search])).toMatchObject([{ from: 0, to: 50 }, { kind: 'search' }]);
  });

  it('does not stretch a finished step over a restart', () => {
    const plan = (state, at) => ({ type: 'progress', id: 'plan', state, label: state, at }) as const;
    const events = [plan('running', 0), plan('done', 10), plan('running', 5000), plan('done', 5001)];
    expect(timelineOf(events)).toMatchObject([
      { from: 0, to: 10 },
      { from: 5000, to: 5001 },
    ]);
  });
});

it('is written by `footnote trace`, which says in one line when there is no such run', async () => {
  const team = await setUpTeam('slack');
  await team.answerIn(await team.research(team.ana, team.general, QUESTION));
  const [id, env] = [lastRunId(team), { FOOTNOTE_HOME: team.home }];
  const [named, unknown] = await Promise.all([
    runProgram(['trace', id, '--out', 'how.html'], env),
    runProgram(['trace', 'feedface'], env),
  ]);
  expect(named).toEqual({ code: 0, stdout: '', stderr: 'Saved to how.html\n' });
  expect(await readFile(join(team.home, 'how.html'), 'utf8')).toContain(FALL);
  expect(unknown).toMatchObject({ code: 1, stderr: expect.stringMatching(/^footnote: I have no run "feedface".*\n$/) });
});
