import type { Chat } from '../chat/chat.ts';
import type { Progress } from '../chat/progress.ts';
import { finalSteps, type Step, stepsOf } from '../chat/steps.ts';
import { type Clock, SECOND } from '../core/clock.ts';
import { runButton } from './buttons.ts';
import type { Journal } from './journal.ts';
import type { Queue, Standing } from './queue/queue.ts';
import type { Ending, Run } from './run.ts';

/** An answer that comes sooner than this needs no progress message. */
const PATIENCE_MS = 1.5 * SECOND;

const line = (state: Step['state'], label: string): Step => ({ id: label, state, label, queries: [] });

const LAST_LINES: Record<Ending['kind'], Step[]> = {
  answered: [],
  stopped: [line('failed', 'Stopped')],
  failed: [line('failed', 'Did not finish')],
  joined: [line('done', 'Taken into the run above')],
};

/** A run's progress message while it is being worked on. */
export function showProgress(
  run: Run,
  { events }: Journal,
  chat: Chat,
  clock: Clock,
): Omit<Progress, 'finish'> & { finish(ending: Ending): Promise<void> } {
  const isAgent = run.task.kind === 'agent';
  let isSlow = false;
  function current(): Step[] {
    const steps = stepsOf(events, clock.now());
    const isBusy = steps.some(({ state }) => state === 'running');
    return isAgent && !isBusy && (isSlow || steps.length > 0) ? [...steps, line('running', 'Thinking')] : steps;
  }

  const progress = chat.startProgress(run.place, `${run.id}:progress`, current, [runButton('stop', run)]);
  const timer = setTimeout(() => {
    isSlow = true;
    progress.refresh();
  }, PATIENCE_MS);
  return {
    ...progress,
    finish({ kind }) {
      const steps = [...finalSteps(events, kind === 'answered'), ...LAST_LINES[kind]];
      return progress.finish(steps.length > 0 ? steps : [line('done', 'Answered')]);
    },
    leave() {
      clearTimeout(timer);
      return progress.leave();
    },
  };
}

/** The same message before that, for as long as the run has to wait. */
export function showWait(run: Run, queue: Queue, chat: Chat): void {
  let steps: Step[] = [];
  const progress = chat.startProgress(run.place, `${run.id}:progress`, () => steps, [runButton('stop', run)]);
  queue.watch(run.id, (standing) => {
    if (!standing) return void progress.leave();
    steps = [line('pending', describeWait(run, standing))];
    progress.refresh();
  });
}

function describeWait({ joins }: Run, { place, reason }: Standing): string {
  if (joins) return 'Noted. I will take this in at my next step.';
  const why = reason === 'conversation' ? 'I answer one thing at a time here' : 'I am busy with other requests';
  return `Waiting, ${place === 1 ? 'next' : `number ${place}`} in line: ${why}.`;
}
