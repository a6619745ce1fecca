import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { analyst } from '../fakes/analyst.ts';
import { BRIEFING_PAGES, BRIEFING_REQUEST, briefingScript } from '../fakes/briefing.ts';
import { startWorld } from '../fakes/world.ts';
import { runProgram } from './program.ts';

let world: Awaited<ReturnType<typeof startWorld>>;
beforeEach(async () => {
  // The program waits out a free key's minute in real time.
  world = await startWorld({ plan: 'paid', script: analyst({ agent: () => 'Hello.' }) });
});
afterEach(() => world.close());

describe('footnote chat', () => {
  it('makes the briefing in one turn, and saves it beside a file of the same name', async () => {
    Object.assign(world.web.pages, BRIEFING_PAGES);
    world.search.script = () => Object.keys(BRIEFING_PAGES).map((path) => ({ url: world.web.url + path }));
    world.groq.script = briefingScript();
    await mkdir(join(world.home, 'outputs'));
    await writeFile(join(world.home, 'outputs/briefing.md'), 'Mine');

    const { stdout, stderr } = await runProgram(['chat', '-p', BRIEFING_REQUEST], world.env);
    expect(stdout).toMatch(/^Wren is a small language model.*\[1\].*\/Wren\n {4}“Wren is/s);
    expect(stderr).toMatch(/✓ Loading the report-generation skill.*Saved to outputs\/briefing-2.md.*tokens/s);
    expect(await readFile(join(world.home, 'outputs/briefing-2.md'), 'utf8')).toContain('## Sources');
    expect(await readFile(join(world.home, 'outputs/briefing.md'), 'utf8')).toBe('Mine');
  });

  it('is what the bare program opens with no tokens, and keeps its turns until /reset', async () => {
    const { stdout, code } = await runProgram([], world.env, 'my name is Ada\nwho am I?\n/reset\nand now?\n');
    expect(stdout).toMatch(/^Hello\.\nHello\.\nStarting afresh.*\nHello\.\n$/);
    expect(world.groq.requests.map(({ prompt }) => prompt.includes('Ada'))).toEqual([true, true, false]);
    expect(code).toBe(0);
  });

  it('prints paths and sums without backslashes of its own', async () => {
    const answer = 'Open C:\\Users\\ana, where 2 * 3 is `a\\*b`.';
    world.groq.script = () => answer;
    expect((await runProgram(['chat', '-p', 'where?'], world.env)).stdout).toBe(`${answer}\n`);
  });

  it('takes --context, --model and --no-boot', async () => {
    await writeFile(join(world.home, 'boot.md'), 'Answer in rhyme.');
    await writeFile(join(world.home, 'memo.txt'), 'The gate code changed.');
    const flags = ['--context', 'memo.txt', '--model', 'openai/gpt-oss-20b', '--no-boot'];
    await runProgram(['chat', '-p', 'hi', ...flags], world.env);
    const [{ model, prompt }] = world.groq.requests;
    expect(model).toBe('openai/gpt-oss-20b');
    expect(prompt).toMatch(/The gate code changed.*uploads\/memo.txt/s);
    expect(prompt).not.toContain('rhyme');
  });
});
