import { SECOND } from '../core/clock.ts';
import { attempt, type Job } from './attempt.ts';
import { Failure, type FailureKind } from './failure.ts';
import { type Adjustments, roomAfter, sizeRequest } from './size-request.ts';
import type { Answer } from './transport.ts';

/** How often one model is asked again. For the kinds left out, that would not help. */
const RETRIES: Partial<Record<FailureKind, number>> = {
  'too-large': 4,
  'minute-limit': 5,
  unsupported: 5,
  unreachable: 1,
  outage: 2,
  stalled: 1,
  'bad-tool-call': 2,
  'bad-output': 2,
  'out-of-tokens': 2,
};

/** Asks one model until `read` accepts its reply, changing the request as each failure suggests. */
export async function withRetries<T>(job: Job, read: (reply: Answer) => T): Promise<T> {
  const { task, target, budget, clock, run } = job;
  const wanted: Adjustments = { cap: task.maxTokens, room: Infinity };
  const failures: FailureKind[] = [];

  for (;;) {
    run.signal.throwIfAborted();
    const { limits, allowance } = await budget.status(target.id);
    const request = sizeRequest(target, task, limits, wanted);
    try {
      return read(await attempt(job, request));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      const { kind, details } = error;
      const earlier = failures.filter((each) => each === kind).length;
      if (details.hopeless || earlier >= (RETRIES[kind] ?? 0)) throw error;
      failures.push(kind);

      wanted.advice = details.advice ?? wanted.advice;
      if (kind === 'too-large') wanted.room = roomAfter(request, error);
      if (kind === 'out-of-tokens') wanted.cap = 2 * request.cap;
      if (kind === 'unsupported' && details.feature) target.lacks.add(details.feature);
      if (kind === 'outage' || kind === 'unreachable') {
        await clock.sleep(250 * 4 ** earlier * (1 + Math.random()), run.signal);
      }
      // On Groq the budget does the waiting, for every call at once.
      if (kind === 'minute-limit' && allowance.plan === 'unmetered') {
        const pause = details.retryAfter ?? SECOND * 2 ** earlier;
        run.emit({ type: 'wait', reason: "the model server's rate limit", until: clock.now() + pause });
        await clock.sleep(pause, run.signal);
      }
    }
  }
}
