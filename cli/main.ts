#!/usr/bin/env node
import { FootnoteError } from '../src/core/errors.ts';
import { version } from '../src/core/package.ts';
import { USAGE, UsageError } from './usage.ts';

type Program = (args: string[]) => Promise<void>;

/** Each loads only when it is chosen, which keeps `--help` quick. */
const programs = new Map<string, () => Promise<{ main: Program }>>([
  ['', () => import('./start.ts')],
  ['research', () => import('./research.ts')],
  ['chat', () => import('./chat.ts')],
  ['setup', () => import('./setup.ts')],
  ['doctor', () => import('./doctor.ts')],
  ['trace', () => import('./trace.ts')],
  ['worker', () => import('./worker.ts')],
  ['copy-to-redis', () => import('./copy-to-redis.ts')],
  ['manifest', () => import('./manifest.ts')],
]);

async function main(args: string[]): Promise<void> {
  const [name = '', ...rest] = args;
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (name === 'help' || flags.includes('--help') || flags.includes('-h')) return console.log(USAGE);
  if (name === '--version') return console.log(version);

  const load = programs.get(name);
  if (!load) throw new UsageError(`There is no command "${name}". See footnote --help.`);
  await (await load()).main(rest);
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof FootnoteError)) throw error;
  console.error(`footnote: ${error.message}`);
  process.exitCode ??= error instanceof UsageError ? 2 : 1;
}
