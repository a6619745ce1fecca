import { existsSync } from 'node:fs';
import { DATA } from './baseline.ts';

const BENCHES = [
  'extraction',
  'selection',
  'claims',
  'memory',
  'answer-reach',
  'whole-check',
  'speed',
  'features',
  'soak',
  'limits',
];

function refuse(message: string): never {
  console.error(message);
  process.exit(1);
}

const named = process.argv.slice(2);
const unknown = named.find((name) => !BENCHES.includes(name));
if (unknown) refuse(`There is no benchmark "${unknown}". Use any of: ${BENCHES.join(', ')}.`);
if (!existsSync(DATA)) {
  refuse(`The benchmarks read public data sets from ${DATA}, which is missing. docs/benchmarks.md lists them.`);
}

for (const name of named.length > 0 ? named : BENCHES) {
  console.log(`\n== ${name} ==`);
  const bench: { run(): Promise<void> } = await import(`./${name}.ts`);
  await bench.run();
}
