// Makes dist/: the library in dist/src, file for file, and the program in dist/cli, bundled.
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

/**
 * What a usual run loads. Node would spend longer finding and reading these, and our own files, than running them.
 * The other packages stay in node_modules, where native code, fonts and workers expect to be.
 */
const BUNDLED = [
  'dotenv',
  'encoding-sniffer',
  'groq-sdk',
  'htmlparser2',
  'ipaddr.js',
  'keyv',
  'mdast-util-from-markdown',
  'mdast-util-gfm',
  'micromark-extension-gfm',
  'undici',
  'yaml',
  'zod',
];

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

async function bundleProgram() {
  const { metafile } = await build({
    // The code that starts the thread and the sandbox looks for them beside itself.
    entryPoints: {
      main: 'cli/main.ts',
      worker: 'src/documents/worker.ts',
      'guest/main': 'src/workspace/guest/main.ts',
    },
    outdir: 'dist/cli',
    external: Object.keys({ ...dependencies, ...devDependencies }).filter((name) => !BUNDLED.includes(name)),
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    // CommonJS packages require Node's own modules.
    banner: { js: "import { createRequire as __load } from 'node:module'; const require = __load(import.meta.url);" },
    metafile: true,
  });
  return metafile.inputs;
}

/** In a bundle, `import()` of CommonJS gives no named exports. The tests run the source, so they would not notice. */
function refuseLazyCommonJs(inputs) {
  for (const [file, { imports }] of Object.entries(inputs)) {
    const lazy = imports.find(({ kind, path }) => kind === 'dynamic-import' && inputs[path]?.format === 'cjs');
    if (lazy) throw new Error(`${file} loads ${lazy.original} with import(). Load a file that re-exports it instead.`);
  }
}

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} has no licence file to pass on. Keep it out of the bundle.`);
  return [`${name} ${version}`, ...files.map((file) => readFileSync(join(folder, file), 'utf8'))].join('\n\n');
}

rmSync('dist', { recursive: true, force: true });
execSync('tsc -p tsconfig.library.json', { stdio: 'inherit' });
const inputs = await bundleProgram();
refuseLazyCommonJs(inputs);
const packages = new Set(Object.keys(inputs).flatMap((file) => file.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
writeFileSync('dist/cli/LICENCES.txt', [...packages].map(licenceOf).join(`\n${'-'.repeat(80)}\n`));
