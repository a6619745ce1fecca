import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { setup } from './setup.ts';

const program = `
  import { createRequire } from 'node:module';
  import { z } from 'zod';
  import { systemClock as clock } from './src/core/clock.ts';
  import { createModel } from './src/model/create-model.ts';
  import { openSqliteStore } from './src/store/sqlite.ts';

  const model = createModel(JSON.parse(process.argv[1]), { store: openSqliteStore(':memory:'), clock });
  const run = { signal: new AbortController().signal, emit() {} };
  for (const words of [500, 3000]) {
    const prompt = () => [{ role: 'user', content: ' word'.repeat(words) }];
    await model.json({ role: 'fast', purpose: 'plan', maxTokens: 1000, prompt }, z.object({}), run);
    console.log(Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes('gpt-tokenizer')));
  }`;

it('loads the tokenizer only when a request might not fit', async () => {
  const { groq } = await setup({ script: () => '{}' });
  const flags = ['--import', 'tsx', '--input-type=module', '--eval', program, JSON.stringify(groq.settings)];
  const { stdout } = await promisify(execFile)(process.execPath, flags, { env: { NO_COLOR: '1' } });
  expect(stdout).toBe('false\ntrue\n');
});
