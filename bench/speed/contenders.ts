import { type ChildProcess, execFile, fork } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { packageRoot } from '../../src/core/package.ts';
import { startSlack } from '../../test/fakes/slack/start.ts';
import type { Job, Times } from './baselines.ts';
import type { Question } from './questions.ts';
import { type Plan, type Services, startServices } from './services.ts';

export type Trial = Times & { cpu?: number } & Awaited<ReturnType<Services['pose']>>;

const PROGRAM = join(packageRoot, 'dist/cli/main.js');
const TELL_CPU = 'data:text/javascript,process.on("message", () => process.send(process.cpuUsage())).channel.unref()';
const GIVE_UP_MS = 120_000;

/** Services with a whole allowance, and a new home. */
async function afresh<T>(plan: Plan, work: (services: Services, home: string) => Promise<T>): Promise<T> {
  const services = await startServices(plan);
  const home = await mkdtemp(join(tmpdir(), 'footnote-'));
  try {
    return await work(services, home);
  } finally {
    await Promise.all([services.close(), rm(home, { recursive: true, force: true })]);
  }
}

export async function startBaselines() {
  const child = fork(join(packageRoot, 'bench/speed/baselines.ts'), { execArgv: ['--import', 'tsx'] });
  await once(child.setMaxListeners(0), 'message');
  let lastId = 0;
  async function perform(job: Job): Promise<Times> {
    const id = ++lastId;
    child.send({ id, job });
    for await (const [reply] of on(child, 'message', { close: ['exit'] })) if (reply.id === id) return reply;
    throw new Error('The baselines stopped.');
  }
  return {
    ask: (design: Job['design'], question: Question, plan: Plan): Promise<Trial> =>
      afresh(plan, ({ pose, env }) => pose(question, () => perform({ design, question: question.text, env }))),
    close: () => child.kill(),
  };
}

/** The built `footnote research`, from its start to its exit. */
export function inTerminal(question: Question, plan: Plan): Promise<Trial> {
  return afresh(plan, ({ pose, env }, home) =>
    pose(question, async () => {
      const options = { cwd: home, env: { ...env, FOOTNOTE_HOME: home }, timeout: GIVE_UP_MS };
      const started = performance.now();
      const running = promisify(execFile)(process.execPath, [PROGRAM, 'research', question.text], options);
      const firstStep = once(running.child.stderr as Readable, 'data').then(() => performance.now() - started);
      await running;
      return { report: performance.now() - started, firstStep: await firstStep };
    }),
  );
}

/** One built bot on a fake Slack, asked one question after another. A report is finished when its file is there. */
export function inChat(questions: Question[], plan: Plan): Promise<Trial[]> {
  return afresh(plan, async ({ pose, env }, home) => {
    const slack = await startSlack();
    const askers = questions.map((_, at) => ({ user: slack.addUser(`u${at}`), channel: slack.addChannel(`c${at}`) }));
    const bot = fork(PROGRAM, {
      cwd: home,
      env: { ...env, ...slack.env, FOOTNOTE_HOME: home },
      execArgv: ['--import', TELL_CPU],
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    });
    const log = createInterface(bot.stdout as Readable);
    async function logged(message: string): Promise<void> {
      for await (const [line] of on(log, 'line', { close: ['close'] })) if (JSON.parse(line).msg === message) return;
      throw new Error('The bot stopped.');
    }

    async function ask({ text }: Question, { user, channel }: (typeof askers)[number]) {
      const posts = () => slack.threads(channel).flatMap(slack.messages);
      const cpuBefore = await cpuOf(bot);
      const [firstStep, report] = await Promise.all([
        timeUntil(() => posts().length > 0),
        timeUntil(() => posts().some(({ files }) => files.length > 0)),
        logged('run ended'),
        user.command(channel, 'research', text),
      ]);
      return { firstStep, report, cpu: (await cpuOf(bot)) - cpuBefore };
    }

    const exited = once(bot, 'exit');
    try {
      await logged('ready');
      const trials: Trial[] = [];
      for (const [at, question] of questions.entries()) {
        trials.push(await pose(question, () => ask(question, askers[at])));
      }
      return trials;
    } finally {
      bot.kill();
      await exited;
      await slack.close();
    }
  });
}

/** Milliseconds of user and system time, on all threads. */
async function cpuOf(child: ChildProcess): Promise<number> {
  child.send('cpu');
  const [{ user, system }] = await once(child, 'message');
  return (user + system) / 1000;
}

async function timeUntil(isSo: () => boolean): Promise<number | undefined> {
  const started = performance.now();
  while (!isSo()) {
    if (performance.now() - started > GIVE_UP_MS) return undefined;
    await setTimeout(5);
  }
  return performance.now() - started;
}
