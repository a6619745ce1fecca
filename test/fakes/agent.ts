import type { GroqRequest, Script } from './groq.ts';

type Move = Awaited<ReturnType<Script>> | Script;

export const call = (name: string, input: object | string = {}) => ({ toolCalls: [{ name, arguments: input }] });

/** What the tool that was called last told the model. */
export const lastResult = ({ messages }: GroqRequest) =>
  messages.findLast(({ role }) => role === 'tool')?.content ?? '';

/** Plays the agent with one move for each call, in order. A call too many fails the test. */
export function moves(...all: Move[]): Script {
  return (request) => {
    const move = all.shift();
    return typeof move === 'function' ? move(request) : move;
  };
}

/** A script that waits to be let go. `reached` resolves when the model has been asked. */
export function gate(script: Script) {
  let arrive = () => {};
  let open = () => {};
  const reached = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  const held: Script = async (request) => {
    arrive();
    await opened;
    return script(request);
  };
  return { held, reached, open };
}
