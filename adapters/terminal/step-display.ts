import { finalSteps, STEP_SIGNS, type Step, stepsOf } from '../../src/chat/steps.ts';
import type { RunEvent } from '../../src/core/run-context.ts';
import { clip } from '../../src/core/words.ts';
import { printable } from './printable.ts';
import { wrap } from './wrap.ts';

export interface StepDisplay {
  onEvent(event: RunEvent): void;
  /** On a terminal, the answer so far shows under the steps until they are finished. */
  onText(text: string): void;
  finish(isAnswered: boolean): void;
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 80;
const ESC = '\u001b[';

/** Live steps on a terminal, and plain lines in a pipe. */
export function showSteps(stream: NodeJS.WriteStream): StepDisplay {
  const events: RunEvent[] = [];
  let text = '';
  const draw = stream.isTTY ? redrawOn(stream) : appendTo(stream);
  const refresh = (): void => draw(stepsOf(events, Date.now()), text);
  const animation = stream.isTTY ? setInterval(refresh, FRAME_MS) : undefined;
  return {
    onEvent(event) {
      events.push(event);
      refresh();
    },
    onText(soFar) {
      text = soFar;
    },
    finish(isAnswered) {
      clearInterval(animation);
      draw(finalSteps(events, isAnswered));
    },
  };
}

/** Without `text`, it is the last time. */
type Draw = (steps: Step[], text?: string) => void;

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
  return (steps, text) => {
    const spinner = SPINNER[Math.floor(Date.now() / FRAME_MS) % SPINNER.length] ?? '';
    const all = steps.flatMap((step) => linesOf(step, step.state === 'running' ? spinner : STEP_SIGNS[step.state]));
    if (text) all.push(...rowsOf(printable(text), stream.columns || 80));
    else if (text === '' && !steps.some(({ state }) => state === 'running')) all.push(spinner);
    // The cursor can only go back over rows that are on the screen, and that did not wrap.
    const lines = text === undefined ? all : all.slice(1 - (stream.rows || 24));
    const rows = lines.map((line) => `${line}\n`).join('');
    const back = height > 0 ? `${ESC}${height}F` : '';
    stream.write(`${back}${ESC}J${text === undefined ? rows : `${ESC}?7l${rows}${ESC}?7h`}`);
    height = lines.length;
  };
}

/** What is too long even when wrapped is cut, since the redrawing has to know every row. */
function rowsOf(text: string, width: number): string[] {
  const row = new RegExp(`.{1,${width}}`, 'gu');
  return wrap(text, width)
    .split('\n')
    .flatMap((line) => line.match(row) ?? ['']);
}
