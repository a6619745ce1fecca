import { Worker } from 'node:worker_threads';
import { Bash } from 'just-bash';
import { checkFileSize, checkTotals, MAX_FILE_BYTES } from '../limits.ts';
import { WorkspaceFs } from './file-system.ts';
import type { Ask, FromGuest, Job, Outcome, ToGuest } from './messages.ts';
import { installPython } from './python-bridge.ts';
import { shorten } from './shorten.ts';

/**
 * Reports the process's memory on standard output, from a thread that no busy loop can hold up.
 * When the report cannot be written the bot is gone, and no one else is left to end this process.
 */
const WATCHDOG = `setInterval(() => {
  try {
    require('node:fs').writeSync(1, process.memoryUsage.rss() + '\\n');
  } catch {
    process.kill(process.pid, 'SIGKILL');
  }
}, 25);`;

/** just-bash stops loops at counts that a real spreadsheet exceeds. Time and memory bound them here. */
const COUNTS = [
  'CommandCount',
  'LoopIterations',
  'AwkIterations',
  'SedIterations',
  'JqIterations',
  'WorkUnits',
  'CsvRows',
  'CsvCells',
  'ArrayElements',
  'QueryElements',
];
const UNCOUNTED = Object.fromEntries(COUNTS.map((name) => [`max${name}`, 1e9]));

// Taken now, because just-bash hides parts of `process` while a script runs.
const send: ((message: FromGuest) => void) | undefined = process.send?.bind(process);
const waiting: PromiseSettlers[] = [];
type PromiseSettlers = { resolve(bytes: Uint8Array): void; reject(error: Error): void };

const ask: Ask = (question) =>
  new Promise((resolve, reject) => send?.({ id: waiting.push({ resolve, reject }) - 1, question }));

async function run({ language, source, files, interruptAt }: Job): Promise<Outcome> {
  const fs = new WorkspaceFs(files, ask);
  const bash = new Bash({
    fs,
    cwd: '/',
    python: true,
    customCommands: installPython(fs, ask),
    executionLimits: {
      ...UNCOUNTED,
      maxStringLength: 2 * MAX_FILE_BYTES,
      maxPythonTimeoutMs: Math.max(1, interruptAt - Date.now()),
    },
  });
  if (language === 'python') fs.writeFileSync('/tmp/main.py', source);
  const command = language === 'python' ? 'python --show-last /tmp/main.py' : source;
  const { stdout, stderr, exitCode } = await bash
    .exec(command, { rawScript: true })
    .catch((error: Error) => ({ stdout: '', stderr: `bash: ${error.message}`, exitCode: 1 }));
  const output = shorten(
    [stdout, stderr]
      .map((text) => text.trimEnd())
      .filter(Boolean)
      .join('\n'),
  );

  try {
    const changes = await fs.changes();
    const written = changes.flatMap(({ path, bytes }) => (bytes ? { path, size: bytes.length } : []));
    written.forEach(checkFileSize);
    checkTotals(written);
    return { output, exitCode, changes };
  } catch (error) {
    return { output, exitCode, changes: [], refusal: (error as Error).message };
  }
}

new Worker(WATCHDOG, { eval: true });

process.on('message', async (message: ToGuest) => {
  if ('job' in message) send?.({ outcome: await run(message.job) });
  else if ('bytes' in message) waiting[message.id]?.resolve(message.bytes);
  else waiting[message.id]?.reject(new Error(message.error));
});
