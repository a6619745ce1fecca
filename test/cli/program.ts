import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { packageRoot } from '../../src/core/package.ts';

const SOURCE = ['--import', join(packageRoot, 'node_modules/tsx/dist/loader.mjs'), join(packageRoot, 'cli/main.ts')];
const PROGRAM = process.env.TEST_BUILT ? [join(packageRoot, 'dist/cli/main.js')] : SOURCE;

/** Starts the real program, with no settings but these. */
export function startProgram(args: string[], env: Record<string, string | undefined>, cwd = env.FOOTNOTE_HOME) {
  const child = spawn(process.execPath, [...PROGRAM, ...args], { env, cwd });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const ended = once(child, 'close').then(([code]) => ({ ...output, code }));
  return { child, output, ended };
}

export function runProgram(args: string[], env: Record<string, string | undefined>, input = '') {
  const { child, ended } = startProgram(args, env);
  child.stdin.end(input);
  return ended;
}
