// Imports run one way, no chat SDK reaches past the adapters, and only the program reads the environment.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const ROOTS = ['cli', 'adapters', 'commands', 'src'];
const INSIDE_SRC = 'runs chat tools agent research memory reports workspace web documents evidence model store core';
/** A layer may import itself and those after it. */
const LAYERS = [...ROOTS, ...INSIDE_SRC.split(' ').map((folder) => `src/${folder}`)];
const CHAT_SDK = /^(@slack\/|@discordjs\/|discord\.js|discord-api-types)/;

function layerOf(path) {
  const [root, folder, more] = path.split('/');
  return LAYERS.indexOf(root === 'src' && more ? `src/${folder}` : root);
}

function* faultsOf(file) {
  const code = readFileSync(file, 'utf8');
  if (layerOf(file) < 0) yield 'is in a folder that has no place in the order';
  if (!file.startsWith('cli/') && /\bprocess\.env\b/.test(code)) yield 'reads the environment';
  for (const [, name] of code.matchAll(/\b(?:from |import ?\(?)'([^']+)'/g)) {
    if (CHAT_SDK.test(name) && !file.startsWith('adapters/')) yield `imports the chat SDK ${name}`;
    if (!name.startsWith('.')) continue;
    const target = posix.join(posix.dirname(file), name);
    if (layerOf(target) < layerOf(file)) yield `imports ${target}, which is not below it`;
  }
}

const files = ROOTS.flatMap((root) =>
  readdirSync(root, { recursive: true }).map((name) => `${root}/${name.replaceAll('\\', '/')}`),
).filter((file) => file.endsWith('.ts'));
const faults = files.flatMap((file) => [...faultsOf(file)].map((fault) => `${file} ${fault}`));
console.log(faults.join('\n') || `Imports run one way in ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
