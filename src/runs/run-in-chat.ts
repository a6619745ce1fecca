import { isDeepStrictEqual } from 'node:util';
import type { Chat } from '../chat/chat.ts';
import { admit, Refused } from '../chat/gate.ts';
import { SECOND } from '../core/clock.ts';
import { FootnoteError } from '../core/errors.ts';
import { faultOf, type Log } from '../core/log.ts';
import { escapeLine } from '../reports/markdown-text.ts';
import { quotesSoFar } from '../research/quotes.ts';
import { withinBudget } from './budget.ts';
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
const KNOWLEDGE_WITHHELD =
  "Guests or outsiders may be able to read this, so I left out the team's knowledge files. A member can ask in a DM, or an admin can make a channel for members only.";

export interface Shift {
  job: TakenJob;
  signal: AbortSignal;
  chat: Chat;
  services: Services;
  log: Log;
}

/** Takes a run, new or half done, to a visible ending, whatever goes wrong on the way. */
export async function runInChat(saved: Run, shift: Shift): Promise<void> {
  const { job, signal, chat, services, log } = shift;
  const { store, clock } = services;
  const journal = await openJournal(store, saved.id, { signal, onEvent: () => progress.refresh() });
  const run = await asOfNow(saved, journal, shift);
  const progress = showProgress(run, journal, chat, clock);

  async function handOver(ending: Ending): Promise<number> {
    await deliver(run, ending, chat, services);
    if (ending.kind === 'answered') await recordExchange(store, run, ending);
    // The last edit may have a long wait for the platform's allowance.
    await job.makeWay();
    return clock.now() - run.createdAt;
  }

  try {
    const ending = run.ending ?? (await work(run, journal, shift).catch((error) => cutOff(error, run, journal, shift)));
    await saveRun(store, { ...run, ending });
    // Before anything is posted, so that whoever takes over finds the last steps done.
    await journal.close();
    await progress.settle();
    const [ms] = await Promise.all([handOver(ending), progress.finish(ending)]);
    log.info({ run: run.id, ending: ending.kind, ms }, 'run ended');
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
  const { describePlace, link } = chat.adapter;
  const steering = steeringFor(job, store, journal);
  const inputs = await journal.step('inputs', () => collectInputs(run, chat.adapter, store, journal));
  const isWithheld = run.place.audience.outsiders && (await services.home.knowledge()).material.length > 0;
  const notes = [...inputs.notes, ...(isWithheld ? [KNOWLEDGE_WITHHELD] : [])];
  const { steps: _, ...result } = await withinBudget(run.request, services, journal, (capped) =>
    perform(run, { ...inputs, notes, steering, describePlace, link }, capped, journal),
  );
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

/**
 * While the run waited, its asker may have lost access or a guest may have joined. Work that was done for another
 * audience is done again.
 */
async function asOfNow(run: Run, journal: Journal, { job, signal, chat, services }: Shift): Promise<Run> {
  const isFresh = job.attempt === 1 && services.clock.now() - run.createdAt < SECOND;
  if (run.ending && (await chat.outbox.wasTried(`${run.id}:ending`))) return run;
  const audience = isFresh ? run.place.audience : await chat.adapter.describePlace(run.place);
  try {
    const place = await admit(chat, run.request.author.id, { ...run.place, audience });
    if (isDeepStrictEqual(JSON.parse(JSON.stringify(place)), run.place)) return run;
    journal.startOver();
    if (!signal.aborted) await journal.step('audience', async () => place.audience);
    const changed = { ...run, place, ending: undefined };
    await saveRun(services.store, changed);
    return changed;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { ...run, ending: { kind: 'failed', cause: failureText(error, run.id) } };
  }
}
