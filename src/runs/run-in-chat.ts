import { isDeepStrictEqual } from 'node:util';
import type { Chat } from '../chat/chat.ts';
import { SECOND } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import { faultOf, type Log } from '../core/log.ts';
import { escapeLine } from '../reports/markdown-text.ts';
import { quotesSoFar } from '../research/quotes.ts';
import { collectInputs } from './collect-inputs.ts';
import { deliver } from './deliver.ts';
import { recordExchange } from './history.ts';
import { type Journal, openJournal } from './journal.ts';
import { perform, withAccounts } from './perform.ts';
import { Stopped, Suspended, type TakenJob } from './queue/queue.ts';
import { type Ending, type Run, saveRun } from './run.ts';
import type { Services } from './services.ts';
import { showProgress } from './show-progress.ts';
import { steeringFor, wasTakenIn } from './steering.ts';

const MOST_CRASHES = 3;

export interface Shift {
  job: TakenJob;
  signal: AbortSignal;
  chat: Chat;
  services: Services;
  log: Log;
}

/** Takes a run, new or half done, to a visible ending, whatever goes wrong on the way. */
export async function runInChat(saved: Run, shift: Shift): Promise<void> {
  const { signal, chat, services, log } = shift;
  const { store, clock } = services;
  const journal = await openJournal(store, saved.id, { signal, onEvent: () => progress.refresh() });
  const run = await withTodaysAudience(saved, journal, shift);
  const progress = showProgress(run, journal, chat, clock);
  try {
    const ending = run.ending ?? (await work(run, journal, shift).catch((error) => cutOff(error, run, journal, shift)));
    await saveRun(store, { ...run, ending });
    await progress.settle();
    await Promise.all([deliver(run, ending, chat, services), progress.finish(ending)]);
    if (ending.kind === 'answered') await recordExchange(store, run, ending);
    await journal.close();
    log.info({ run: run.id, ending: ending.kind, ms: clock.now() - run.createdAt }, 'run ended');
  } finally {
    await progress.leave();
  }
}

async function work(run: Run, journal: Journal, { job, chat, services }: Shift): Promise<Ending> {
  const { store } = services;
  if (await wasTakenIn(run, store)) return { kind: 'joined' };
  if (job.attempt > MOST_CRASHES) {
    throw new FootnoteError(
      `I crashed ${MOST_CRASHES} times on this, so I gave up. A smaller request or file may work.`,
    );
  }
  const steering = steeringFor(job, store, journal);
  const inputs = await journal.step('inputs', () => collectInputs(run, chat.adapter, store, journal.signal));
  const { steps: _, ...result } = await perform(run, { ...inputs, steering }, services, journal);
  return { kind: 'answered', ...result };
}

function cutOff(error: unknown, { id, task, createdAt }: Run, { events }: Journal, { signal, log }: Shift): Ending {
  if (signal.reason instanceof Suspended) throw signal.reason;
  if (signal.reason instanceof Stopped) {
    const found = quotesSoFar({ ...task, date: new Date(createdAt).toISOString().slice(0, 10) }, events);
    return { kind: 'stopped', report: found && withAccounts(found, events) };
  }
  log.error({ run: id, ...faultOf(error) }, 'run failed');
  return { kind: 'failed', cause: failureText(error, id) };
}

export function failureText(error: unknown, runId: string): string {
  if (error instanceof FootnoteError) return escapeLine(error.message);
  return `Something went wrong on my side. Please ask again; if it keeps happening, my log has the details under run ${runId}.`;
}

/** A guest may have joined while the run waited. Work that was done for another audience is then done again. */
async function withTodaysAudience(run: Run, journal: Journal, { job, chat, services }: Shift): Promise<Run> {
  if (job.attempt === 1 && services.clock.now() - run.createdAt < SECOND) return run;
  const audience = await chat.adapter.describePlace(run.place);
  if (isDeepStrictEqual(JSON.parse(JSON.stringify(audience)), run.place.audience)) return run;
  if (await chat.outbox.wasTried(`${run.id}:ending`)) return run;
  journal.startOver();
  const changed = { ...run, place: { ...run.place, audience }, ending: undefined };
  await journal.step('audience', async () => audience);
  await saveRun(services.store, changed);
  return changed;
}
