import { finalSteps, STEP_SIGNS, type Step, stepsOf } from '../../src/chat/steps.ts';
import type { RunEvent } from '../../src/core/run-context.ts';
import { clip } from '../../src/core/words.ts';
import { printable } from './printable.ts';

export interface StepDisplay {
  onEvent(event: RunEvent): void;
  finish(): void;
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 80;
const ESC = '\u001b[';

/** Live steps on a terminal, and plain lines in a pipe. */
export function showSteps(stream: NodeJS.WriteStream): StepDisplay {
  const events: RunEvent[] = [];
  const draw = stream.isTTY ? redrawOn(stream) : appendTo(stream);
  const refresh = (): void => draw(stepsOf(events, Date.now()));
  const animation = stream.isTTY ? setInterval(refresh, FRAME_MS) : undefined;
  return {
    onEvent(event) {
      events.push(event);
      refresh();
    },
    finish() {
      clearInterval(animation);
      draw(finalSteps(events), true);
    },
  };
}

type Draw = (steps: Step[], isFinal?: boolean) => void;

function linesOf({ label, queries }: Step, sign: string): string[] {
  return [`${sign} ${label}`, ...queries.map((query) => `  ↳ ${query}`)].map((line) =>
    line.replace(/\S.*/s, (words) => clip(printable(words), 200)),
  );
}

function appendTo(stream: NodeJS.WriteStream): Draw {
  const written = new Set<string>();
  return (steps) => {
    for (const step of steps) {
      for (const line of linesOf(step, STEP_SIGNS[step.state])) {
        // A wait counts down, but it is one piece of news.
        const identity = step.id === 'wait' ? `wait ${steps.length}` : `${step.id} ${line}`;
        if (!written.has(identity)) stream.write(`${line}\n`);
        written.add(identity);
      }
    }
  };
}

function redrawOn(stream: NodeJS.WriteStream): Draw {
  let height = 0;
  return (steps, isFinal) => {
    const spinner = SPINNER[Math.floor(Date.now() / FRAME_MS) % SPINNER.length] ?? '';
    const all = steps.flatMap((step) => linesOf(step, step.state === 'running' ? spinner : STEP_SIGNS[step.state]));
    // The cursor can only go back over rows that are on the screen, and that did not wrap.
    const lines = isFinal ? all : all.slice(1 - (stream.rows || 24));
    const text = lines.map((line) => `${line}\n`).join('');
    stream.write(`${height > 0 ? `${ESC}${height}F` : ''}${ESC}J${isFinal ? text : `${ESC}?7l${text}${ESC}?7h`}`);
    height = lines.length;
  };
}
