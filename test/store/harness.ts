import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { startRedis } from '../fakes/redis.ts';

export function closing<T extends { close(): unknown }>(thing: T) {
  onTestFinished(async () => void (await thing.close()));
  return thing;
}

/** The path of a database that does not exist yet. */
export function newPath() {
  const folder = mkdtempSync(join(tmpdir(), 'footnote-store-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, 'footnote.db');
}

export async function newRedis(...flags: string[]) {
  return closing(await startRedis(...flags));
}

/** Every byte under a folder. Another process reads them: closing a file drops all of a process's locks on it. */
export async function bytesIn(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const script = 'for (const file of process.argv.slice(1)) process.stdout.write(fs.readFileSync(file))';
  const reader = spawn(process.execPath, ['-e', script, ...files.map((file) => join(file.parentPath, file.name))]);
  return (await buffer(reader.stdout)).toString('latin1');
}

/** Runs a script in a process of its own, and collects the lines that it prints. */
export function startProcess(script: URL, ...args: string[]) {
  const child = spawn(process.execPath, ['--import', 'tsx', fileURLToPath(script), ...args], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines: string[] = [];
  createInterface(child.stdout).on('line', (line) => lines.push(line));
  const exited = once(child, 'close').then(([code]) => code);
  const kill = (signal: NodeJS.Signals = 'SIGKILL') => child.kill(signal) && exited;
  onTestFinished(async () => void (await kill()));
  return { child, lines, exited, kill };
}
