import type { Chat } from '../chat/chat.ts';
import { finalSteps, stepsOf } from '../chat/steps.ts';
import { FootnoteError } from '../core/errors.ts';
import { faultOf, type Log } from '../core/log.ts';
import { escapeLine } from '../reports/markdown-text.ts';
import { collectInputs } from './collect-inputs.ts';
import { deliver } from './deliver.ts';
import { openJournal } from './journal.ts';
import { perform } from './perform.ts';
import { type Run, saveRun } from './run.ts';
import type { Services } from './services.ts';

/** Takes a run from its first step to a visible ending, whatever goes wrong on the way. */
export async function runInChat(
  run: Run,
  chat: Chat,
  services: Services,
  log: Log,
  signal: AbortSignal,
): Promise<void> {
  const { store, clock } = services;
  const journal = await openJournal(store, run.id, { signal, onEvent: () => progress.refresh() });
  const progress = chat.startProgress(run.place, `${run.id}:progress`, () => stepsOf(journal.events, clock.now()));

  try {
    const inputs = await collectInputs(run, chat.adapter, signal);
    const report = await journal.step('report', () => perform(run, inputs, services, journal));
    await progress.posted;
    await deliver(run, report, chat, clock.now());
    await saveRun(store, { ...run, status: 'done', report });
    log.info({ run: run.id, ms: clock.now() - run.createdAt, ...report.usage }, 'run done');
  } catch (error) {
    log.error({ run: run.id, ...faultOf(error) }, 'run failed');
    journal.emit({ type: 'progress', id: 'end', state: 'failed', label: 'Did not finish' });
    await progress.posted;
    await tellOfFailure(run, chat, signal.aborted ? signal.reason : error);
    await saveRun(store, { ...run, status: 'failed' });
  } finally {
    await progress.finish(finalSteps(journal.events));
    await journal.close();
  }
}

export function failureText(error: unknown, runId: string): string {
  if (error instanceof FootnoteError) return escapeLine(error.message);
  return `Something went wrong on my side. Please ask again; if it keeps happening, my log has the details under run ${runId}.`;
}

async function tellOfFailure({ id, place, request }: Run, { outbox, adapter }: Chat, error: unknown): Promise<void> {
  const text = failureText(error, id);
  await outbox
    .post(place, { key: `${id}:failure`, text, notify: request.author.id })
    .catch(() => adapter.replyPrivately(request, { text }));
}
