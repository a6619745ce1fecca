import type { Clock } from '../core/clock.ts';
import { BROWSING_TOKENS, toolFees } from './browser-search.ts';
import type { Budget } from './budget.ts';
import { type Price, type Tokens, usageOf } from './catalog.ts';
import { Failure } from './failure.ts';
import type { ModelRun } from './model.ts';
import { NO_TOOLS } from './prompts.ts';
import { withoutThinking } from './read-output.ts';
import type { Target, Task } from './request-body.ts';
import { type SizedRequest, textOf } from './size-request.ts';
import { countTokens } from './tokens.ts';
import { beforeWrittenCall, callsIn, readWrittenCalls, tidyCall } from './tool-calls.ts';
import type { Answer, Endpoint } from './transport.ts';

/** One call, as put to one model. */
export interface Job {
  task: Task;
  target: Target;
  /** The model that was wanted, when the target stands in for it. */
  insteadOf?: string;
  price?: Price;
  endpoint: Endpoint;
  budget: Budget;
  clock: Clock;
  run: ModelRun;
}

/** Waits for the budget, sends the request once, and accounts for it. */
export async function attempt(job: Job, request: SizedRequest): Promise<Answer> {
  const { task, target, insteadOf, budget, clock, run } = job;
  const writesCalls = Boolean(task.tools?.length) && target.lacks.has('tools');
  let shown = '';
  function show(text: string): void {
    if (text && text !== shown) task.onText?.(text);
    shown = text;
  }

  const { send } = await import('./transport.ts');
  const expected = request.inputTokens + request.cap + (task.browses ? BROWSING_TOKENS : 0);
  const reservation = await budget.reserve(target.id, expected, run);
  const started = clock.now();
  const answer = await send(job.endpoint, request.body, {
    signal: run.signal,
    onHeaders: reservation.admitted,
    onText: (text) => show(writesCalls ? beforeWrittenCall(withoutThinking(text)) : withoutThinking(text)),
  }).catch(async (error: unknown) => {
    await reservation.close({ failure: error instanceof Failure ? error : undefined });
    if (error instanceof Failure && error.kind === 'bad-tool-call' && !task.browses) return rescueCalls(error, task);
    throw error;
  });

  const tokens = answer.tokens ?? estimateTokens(request, answer);
  await reservation.close({ spent: answer.tokens && tokens.input - tokens.cached + tokens.output });
  const usage = usageOf(tokens, job.price);
  usage.costUsd += toolFees(answer);
  run.emit({
    type: 'model',
    purpose: task.purpose,
    model: target.id,
    ...(insteadOf && { insteadOf }),
    usage,
    ms: clock.now() - started,
  });

  if (task.browses) return answer;
  const said = { text: withoutThinking(answer.text), toolCalls: answer.toolCalls, cutOff: answer.cutOff };
  const reply = writesCalls ? readWrittenCalls(said, task.tools?.map((tool) => tool.name) ?? []) : said;
  if (!reply.text.trim() && reply.toolCalls.length === 0)
    throw new Failure(reply.cutOff ? 'out-of-tokens' : 'bad-output');
  show(reply.text);
  return { ...reply, toolCalls: reply.toolCalls.map(tidyCall) };
}

/** Groq fails a whole request over a bad tool call. Passed on as an ordinary call, it can be answered with what was wrong. */
function rescueCalls(failure: Failure, task: Task): Answer {
  if (!task.tools?.length) throw new Failure('bad-tool-call', { advice: NO_TOOLS });
  const toolCalls = callsIn(failure.details.generation ?? '');
  if (toolCalls.length === 0) throw failure;
  return { text: '', toolCalls, cutOff: false };
}

function estimateTokens({ body }: SizedRequest, { text, toolCalls }: Answer): Tokens {
  const output = countTokens(text + toolCalls.map((call) => call.name + call.arguments).join(''));
  return { input: countTokens(textOf(body)), cached: 0, output };
}
