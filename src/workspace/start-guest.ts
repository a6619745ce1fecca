import { type ChildProcess, spawn } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { packageRoot } from '../core/package.ts';

const PERMISSION = process.allowedNodeEnvironmentFlags.has('--permission')
  ? '--permission'
  : '--experimental-permission';

/** By default V8 starts optimising Python at once, which costs a short job a third more CPU and gains it nothing. */
const OPTIMISE_LATE = '--wasm-tiering-budget=1000000000';

const pathTo = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const allowReading = (path: string): string => `--allow-fs-read=${path}`;

/** tsx starts a compiler, which the permission model forbids. So in a checkout the guest is compiled out here. */
async function compileGuest(justBash: string): Promise<string> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    entryPoints: [pathTo('./guest/main.ts')],
    alias: { 'just-bash': justBash },
    external: [justBash],
    bundle: true,
    minify: true,
    platform: 'node',
    format: 'esm',
    write: false,
  });
  return `data:text/javascript;base64,${Buffer.from(outputFiles[0]?.text ?? '').toString('base64')}`;
}

async function guestArguments(): Promise<string[]> {
  const justBash = import.meta.resolve('just-bash');
  // The outermost node_modules, as just-bash's own dependencies may be hoisted that far.
  const packages = fileURLToPath(justBash.replace(/(?<=\/node_modules\/).*/, ''));
  const flags = [PERMISSION, OPTIMISE_LATE, '--allow-worker', allowReading(join(packages, '*'))];
  if (import.meta.url.endsWith('.ts')) return [...flags, '--eval', `import('${await compileGuest(justBash)}')`];
  // A checkout's own node_modules differs from `packages` when it is a link.
  const own = [pathTo('../*'), join(packageRoot, 'package.json'), join(packageRoot, 'node_modules', '*')];
  const outside = own.filter((path) => !path.startsWith(packages));
  return [...flags, ...outside.map(allowReading), pathTo('./guest/main.js')];
}

let prepared: Promise<string[]> | undefined;

/** A process with no variables, that may read program code and nothing else, write nothing and start nothing. */
export async function startGuest(): Promise<ChildProcess> {
  prepared ??= guestArguments();
  return spawn(process.execPath, await prepared, {
    env: {},
    stdio: ['ignore', 'pipe', 'ignore', 'ipc'],
    serialization: 'advanced',
  });
}
