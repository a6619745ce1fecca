import { execSync } from 'node:child_process';
import { availableParallelism, loadavg } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { packageRoot } from '../src/core/package.ts';
import { inChat, inTerminal, startBaselines, type Trial } from './speed/contenders.ts';
import { type Question, questions } from './speed/questions.ts';
import type { Plan } from './speed/services.ts';
import { figures, targets } from './speed/tables.ts';

const QUESTIONS = 24;
/** Trials mostly wait, so they may overlap, as long as they do not read their pages at the same moment. */
const STAGGER_MS = { baseline: 1500, footnote: 4000 };

/** Time, tokens and cost of a report, beside two common designs of research agent, on simulated services. */
export async function run(): Promise<void> {
  execSync('npm run -s build', { cwd: packageRoot, stdio: 'inherit' });
  const asked = questions(QUESTIONS);
  const each = (ms: number, ask: (question: Question) => Promise<Trial>): Promise<Trial[]> =>
    Promise.all(asked.map((question, at) => setTimeout(at * ms, question).then(ask)));

  const baselines = await startBaselines();
  const baseline = (design: 'one pass' | 'loop', plan: Plan): Promise<Trial[]> =>
    each(STAGGER_MS.baseline, (question) => baselines.ask(design, question, plan));
  try {
    const paid = {
      onePass: await baseline('one pass', 'paid'),
      loop: await baseline('loop', 'paid'),
      chat: await inChat(asked, 'paid'),
      terminal: await each(STAGGER_MS.footnote, (question) => inTerminal(question, 'paid')),
    };
    // It spends its time waiting for the allowance.
    const loop = baseline('loop', 'free');
    const free = {
      onePass: await baseline('one pass', 'free'),
      // A report takes most of a free minute, so each question gets a new key, and so a new bot.
      chat: await each(STAGGER_MS.footnote, async (question) => (await inChat([question], 'free'))[0]),
      terminal: await each(STAGGER_MS.footnote, (question) => inTerminal(question, 'free')),
      loop: await loop,
    };
    console.log(`Medians of ${asked.length} questions (least to most). Service times are simulated.`);
    console.log(`${availableParallelism()} cores, load ${loadavg()[1].toFixed(1)}, Node ${process.version}`);
    console.table({ ...figures('paid', paid), ...figures('free', free) });
    console.table(targets(paid, free));
  } finally {
    baselines.close();
  }
}
