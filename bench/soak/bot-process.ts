import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { packageRoot } from '../../src/core/package.ts';

/** In megabytes, but for the event loop's longest pause since the last reading, in milliseconds. */
export interface Reading {
  rss: number;
  heap: number;
  peak: number;
  longestPause: number;
}

/** The loader of a checkout has a thread and memory of its own, so the benchmarks run the built program. */
export function build(): void {
  execSync('npm run -s build -- --noCheck', { cwd: packageRoot, stdio: 'inherit' });
}

/** Starts `footnote` with no settings but these, and at most this much writable memory. Resolves once it is connected. */
export async function startBotProcess(env: Record<string, string>, megabytes?: number) {
  const probe = new URL('./probe.mjs', import.meta.url).href;
  const args = [process.execPath, '--expose-gc', '--import', probe, join(packageRoot, 'dist/cli/main.js')];
  const cap = megabytes ? `ulimit -d ${megabytes * 1024}; ` : '';
  const child = spawn('/bin/sh', ['-c', `${cap}exec "$@"`, 'sh', ...args], {
    env,
    cwd: env.FOOTNOTE_HOME,
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const log: { msg: string; level: number; [field: string]: unknown }[] = [];
  createInterface(child.stdout).on('line', (line) => log.push(JSON.parse(line)));
  const ended = once(child, 'exit');
  const died = ended.then(([code, signal]) => Promise.reject(new Error(`The bot ended with ${signal ?? code}.`)));
  const whileAlive = <T>(work: Promise<T>): Promise<T> => Promise.race([work, died]);
  await whileAlive(until(() => log.some(({ msg }) => msg === 'ready')));

  return {
    pid: child.pid,
    log,
    whileAlive,
    /** With `collect`, after a full garbage collection. */
    async read({ collect = false } = {}): Promise<Reading> {
      child.send({ collect });
      return (await whileAlive(once(child, 'message')))[0];
    },
    async stop(): Promise<void> {
      child.kill('SIGTERM');
      await ended;
    },
  };
}

/** Resolves to what `read` gives once that is something, or to undefined when the time is up. */
export async function until<T>(read: () => T, { ms = 90_000, every = 5 } = {}): Promise<T | undefined> {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await setTimeout(every)) {
    const value = read();
    if (value) return value;
  }
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

export function spread(values: number[]): string {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number): number => Math.round(sorted[Math.ceil(share * sorted.length) - 1]);
  return `median ${at(0.5)} ms, 99% ${at(0.99)} ms, longest ${at(1)} ms (${values.length})`;
}

/** Such as `answered 12, stopped 3`. */
export function tally(names: string[]): string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map((entry) => entry.join(' ')).join(', ') || 'none';
}
