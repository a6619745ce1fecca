import { clip } from '../core/words.ts';
import type { Store } from '../store/store.ts';
import { eventsOf, type Journal } from './journal.ts';
import type { TakenJob } from './queue/queue.ts';
import { loadRun, type Run } from './run.ts';

// What the asker says during a run is a run of its own, waiting behind that one. So it cannot be lost: either the
// running one takes it in, or it is answered next.

const lineId = (runId: string): string => `heard:${runId}`;

/** All that the asker has said since the run began. Reading it is taking it in. */
export function steeringFor(job: TakenJob, store: Store, journal: Journal): () => string[] {
  const said: Run[] = [];
  let loading: Promise<unknown> = Promise.resolve();
  job.onNotice((id) => {
    loading = loading
      .then(() => loadRun(store, id))
      .then((run) => run && !said.some((known) => known.id === id) && said.push(run))
      .catch(() => undefined);
  });

  return () =>
    said.map(({ id, task }) => {
      const isNews = !journal.events.some((event) => event.type === 'progress' && event.id === lineId(id));
      const label = `Took in: ${clip(task.question, 100)}`;
      if (isNews) journal.emit({ type: 'progress', id: lineId(id), state: 'done', label });
      return task.question;
    });
}

export async function wasTakenIn({ id, joins }: Run, store: Store): Promise<boolean> {
  if (!joins || (await loadRun(store, joins))?.ending?.kind === 'failed') return false;
  return (await eventsOf(store, joins)).some((event) => event.type === 'progress' && event.id === lineId(id));
}
