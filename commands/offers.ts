import { FootnoteError } from '../src/core/errors.ts';
import type { Outcome } from '../src/runs/outcome.ts';
import { RUN_LIFETIME, type Run } from '../src/runs/run.ts';
import { withLease } from '../src/store/leases.ts';
import type { Click, Context } from './command.ts';
import { forgetById } from './forget.ts';
import { prefer } from './prefs.ts';
import { acceptFact, share } from './remember.ts';
import { clickedRun } from './run-buttons.ts';
import { acceptWatch } from './watch.ts';

/** Does what a tool offered. `input` is the offer's own, and `run` is the one under whose answer it stood. */
export type Accept<Input = never> = (input: Input, context: Context & { run: Run }) => Outcome | Promise<Outcome>;

/** By an offer's `action`. */
const handlers: Record<string, Accept> = {
  remember: acceptFact,
  share,
  forget: forgetById,
  prefer,
  watch: acceptWatch,
  afresh: (_, { run }) => ({ kind: 'run', task: { ...run.task, reuse: false }, after: run, again: true }),
};

/** An offer is for the asker alone, and is taken once. */
export const offer: Click = async (argument, context) => {
  const { request, services } = context;
  const [id = '', position] = argument.split(':');
  const run = await clickedRun(id, context);
  const offered = run.ending?.kind === 'answered' ? run.ending.report.offers?.[Number(position)] : undefined;
  const accept = offered && handlers[offered.action];
  if (!accept) throw new FootnoteError('That button no longer does anything.');
  const { author } = run.request;
  if (author.id !== request.author.id) throw new FootnoteError(`Only ${author.name}, who asked, can press this.`);

  const taken = services.store.table<string>('offers-taken');
  return withLease(services.store.leases, `offer:${argument}`, async () => {
    // A click that a crash cut short comes again under the same id.
    if (((await taken.get(argument)) ?? request.id) !== request.id) throw new FootnoteError('That is already done.');
    const outcome = await accept(offered.input as never, { ...context, run });
    await taken.set(argument, request.id, RUN_LIFETIME);
    return outcome;
  });
};
