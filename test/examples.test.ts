import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { call, lastResult, moves } from './fakes/agent.ts';
import { analyst } from './fakes/analyst.ts';
import { startWorld } from './fakes/world.ts';

it.each([
  ['research', /## Sources.*(\d+) of \1 claims confirmed/s],
  ['custom-tool', /is 14 \[1\].*\(2 steps\)/s],
  ['check-claims', /^supported: .*\nunsupported: /],
])('runs the %s example', async (name, output) => {
  const agent = moves(call('stock', { part: 'valve' }), (request) =>
    lastResult(request).replace(/.*(\[\d+\]) (.*)\./s, '$2 $1.'),
  );
  const world = await startWorld({ script: analyst({ agent }) });
  onTestFinished(world.close);
  const args = ['--import', 'tsx', `${name}.ts`];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env: world.env, cwd: 'examples' });
  expect(stdout).toMatch(output);
});
