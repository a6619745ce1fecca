import { randomUUID } from 'node:crypto';
import type { Place } from '../core/place.ts';
import type { NamedFile } from '../core/request.ts';
import type { Report } from '../reports/report.ts';
import { openJournal, type Watcher } from './journal.ts';
import { perform } from './perform.ts';
import { newRun, saveRun, type Task } from './run.ts';
import type { Services } from './services.ts';

/** The terminal and the library are one person's DM. */
const LOCAL_PLACE: Place = {
  platform: 'terminal',
  team: 'local',
  channel: 'local',
  audience: { kind: 'direct', outsiders: false },
};

/** A run for a caller who waits for the result: the terminal, or a program. */
export async function runLocally(
  task: Task,
  files: NamedFile[],
  services: Services,
  watcher: Watcher,
): Promise<Report> {
  const { store, clock } = services;
  const author = { id: 'local', name: 'You' };
  const request = { id: randomUUID(), author, text: task.question, files: [], place: LOCAL_PLACE };
  const run = newRun(request, task, LOCAL_PLACE, clock.now());
  await saveRun(store, run);

  const journal = await openJournal(store, run.id, watcher);
  let report: Report | undefined;
  try {
    report = await perform(run, { files, conversation: [], notes: [] }, services, journal);
    return report;
  } finally {
    await saveRun(store, { ...run, status: report ? 'done' : 'failed', report });
    await journal.close();
  }
}
