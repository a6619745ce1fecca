import type { RunContext } from '../core/run-context.ts';
import { type Call, type Message, ModelError, type Reply, type ToolCall } from '../model/model.ts';
import { addressesTyped } from './addresses.ts';
import { callTool, type Observation, toolContext } from './call-tool.ts';
import { fitPrompt, type Step } from './fit-prompt.ts';
import { lastWordsPrompt, REPEATED } from './prompts.ts';
import type { Agent, Tool } from './tool.ts';

export interface Job {
  system: string;
  /** Earlier turns, oldest first. They give way when room is short. */
  history: Message[];
  /** The message to act on, with whatever comes with it. */
  request: string;
  /** The same in the asker's bare words. */
  task: string;
  maxSteps: number;
  /** All that the asker has said since the run began. */
  steering?(): string[];
  onText?(text: string): void;
}

export interface Finish {
  text: string;
  steps: Step[];
  /** The places in `history` of the messages that the model never saw whole. */
  unseen: number[];
  /** Why the model did not get to end in its own time. */
  cutShort?: 'steps' | 'repeats' | 'length';
}

const MOST_REPEATS = 3;
/** Past this many tokens of capacity, replies get no longer. */
const ROOMY_MODEL = 24_000;

/** Think, call tools, observe, and so on until the model answers. */
export async function runLoop(job: Job, agent: Agent, run: RunContext): Promise<Finish> {
  const { model, tools, addresses } = agent;
  const steps: Step[] = [];
  let unseen: number[] = [];
  const unheard = (): string[] => job.steering?.().slice(steps.flatMap(({ heard }) => heard).length) ?? [];
  const toolOf = (call: ToolCall): Tool | undefined => tools.find(({ name }) => name === call.name);

  /** A small cap lets a free key take more steps in a minute, so a large one is for a reply that has proved long. */
  async function ask(call: Pick<Call, 'purpose' | 'prompt' | 'tools'>): Promise<Reply> {
    async function withCap(share: number): Promise<Reply> {
      const maxTokens = Math.floor(Math.min(await model.capacity('main'), ROOMY_MODEL) * share);
      return model.complete({ ...call, role: 'main', maxTokens, onText: job.onText }, run);
    }
    const reply = await withCap(0.25);
    if (!reply.cutOff || reply.toolCalls.length > 0) return reply;
    return withCap(0.55).catch((error: unknown) => {
      if (error instanceof ModelError && error.reason === 'too-large') return reply;
      throw error;
    });
  }

  async function think(): Promise<{ heard: string[]; reply: Reply; cut: number[] }> {
    const heard = unheard();
    let shown: Message[] = [];
    function prompt(room: number): Message[] {
      shown = fitPrompt(job, steps, heard, room);
      return shown;
    }
    const reply = await ask({ purpose: 'agent', prompt, tools });
    const whole = new Set(shown.map(({ content }) => content));
    return { heard, reply, cut: job.history.flatMap(({ content }, at) => (whole.has(content) ? [] : at)) };
  }

  async function observe(toolCall: ToolCall, index: number, all: ToolCall[]): Promise<Step['calls'][0]> {
    const id = `call:${steps.length}:${index}`;
    const justDone = [...(steps.at(-1)?.calls ?? []).filter(({ result }) => !result.failed), ...all.slice(0, index)];
    const exposed = agent.exposed || steps.some(({ calls }) => !calls.every((call) => toolOf(call)?.trusted));
    const result: Observation = justDone.some((other) => isSame(other, toolCall))
      ? { text: REPEATED }
      : await run.step(id, async () => callTool(toolCall, id, await toolContext(job.task, { ...agent, exposed }, run)));
    addresses.add(result.addresses ?? {});
    agent.memory.recalled.push(...(result.recalled ?? []));
    return { ...toolCall, result, lasting: toolOf(toolCall)?.lasting };
  }

  function observeAll(calls: ToolCall[]): Promise<Step['calls']> {
    let written: Promise<unknown> = Promise.resolve();
    const observations = calls.map((call, index) => {
      const observation = written.then(() => observe(call, index, calls));
      if (toolOf(call)?.writes) written = observation;
      return observation;
    });
    return Promise.all(observations);
  }

  while (steps.length < job.maxSteps && repeatsIn(steps) < MOST_REPEATS) {
    const { heard, reply, cut } = await run.step(`think:${steps.length}`, think);
    if (steps.length === 0) unseen = cut;
    addresses.add(addressesTyped(heard.join('\n')));
    steps.push({ heard, text: reply.text, calls: await observeAll(reply.toolCalls) });
    if (reply.toolCalls.length === 0 && unheard().length === 0) {
      if (!reply.text.trim()) break;
      return { text: reply.text, steps, unseen, cutShort: reply.cutOff ? 'length' : undefined };
    }
  }

  // Taking the tools away from a model that has been using them makes it call them anyway, so it starts afresh.
  const prompt = (room: number): Message[] => lastWordsPrompt(job, steps, room);
  const { text } = await run.step('last-words', () => ask({ purpose: 'answer', prompt }));
  const cutShort = steps.length >= job.maxSteps ? 'steps' : repeatsIn(steps) >= MOST_REPEATS ? 'repeats' : undefined;
  return { text, steps, unseen, cutShort };
}

function isSame(a: ToolCall, b: ToolCall): boolean {
  return a.name === b.name && a.arguments === b.arguments;
}

/** The calls that told the model nothing new. */
function repeatsIn(steps: Step[]): number {
  const calls = steps.flatMap((step) => step.calls);
  return calls.filter(
    (call, index) =>
      call.result.text === REPEATED ||
      calls.slice(0, index).some((earlier) => isSame(earlier, call) && earlier.result.text === call.result.text),
  ).length;
}
