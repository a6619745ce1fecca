import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { packageRoot } from '../../src/core/package.ts';
import { gate } from '../fakes/agent.ts';
import { analyst } from '../fakes/analyst.ts';
import { QUESTION, startWorld } from '../fakes/world.ts';
import { runProgram, startProgram } from './program.ts';

let world: Awaited<ReturnType<typeof startWorld>>;
beforeEach(async () => {
  world = await startWorld();
});
afterEach(() => world.close());

const research = (args: string[], env = {}) => runProgram(['research', ...args], { ...world.env, ...env });

describe('footnote research', () => {
  it('puts plain steps on stderr and the report on stdout', async () => {
    const { stdout, stderr, code } = await research([QUESTION]);
    expect(stderr).toMatch(/✓ Planned.*✓ Checked.*tokens/s);
    expect(stderr).not.toContain('\u001b');
    expect(stdout).toMatch(/^# .*## Sources/s);
    expect(code).toBe(0);
  });

  it('prints one JSON object', async () => {
    const result = JSON.parse((await research([QUESTION, '--json'])).stdout);
    expect(result.sources[0]).toMatchObject({ title: expect.any(String), url: expect.stringContaining(world.web.url) });
    expect(result.claims[0]).toMatchObject({ verdict: 'confirmed', quote: expect.stringContaining('eat pump') });
    expect(result.usage.inputTokens).toBeGreaterThan(0);
  });

  it("runs the README's sample with no key and no network", async () => {
    const readme = await readFile(join(packageRoot, 'README.md'), 'utf8');
    const [, question, sample] = /research "(.+)" --context (\S+) --no-web/.exec(readme);
    const args = [question, '--context', join(packageRoot, sample), '--no-web'];
    const { stdout } = await research(args, { GROQ_API_KEY: '' });
    expect(stdout).toMatch(/Quotes only.*by 25%.*heating-review\.md/s);
    expect([world.groq.requests, world.search.queries]).toEqual([[], []]);
  });

  it('takes the format from --out, and without one writes a file of its own', async () => {
    await research([QUESTION, '--out', 'mine.pdf']);
    expect(String(await readFile(join(world.home, 'mine.pdf')))).toMatch(/^%PDF/);
    expect((await research([QUESTION, '--format', 'html'])).stdout).toBe('');
    expect(await readdir(world.home)).toContain('what-the-sources-say.html');
  });

  it('reads a PDF that it is given', async () => {
    await research([QUESTION, '--out', 'earlier.pdf']);
    const { stdout } = await research([QUESTION, '--context', 'earlier.pdf', '--no-web'], { GROQ_API_KEY: '' });
    expect(stdout).toMatch(/Quotes only.*fell 22%.*earlier\.pdf/s);
  });

  it.each([
    [[' '], {}, 2, /There is no question/],
    [['q', '--context', 'missing.pdf'], {}, 2, /can't read missing.pdf: there is no such file/],
    [['q', '--deep'], {}, 2, /Unknown option '--deep'. See footnote --help/],
    [['q', '--out', 'no/such/folder.md'], {}, 2, /can't write no\/such\/folder.md/],
    [['q'], { FOOTNOTE_SEARCH: 'bing' }, 2, /FOOTNOTE_SEARCH names "bing".*searxng/],
    [['q'], { GROQ_API_KEY: 'gsk_wrong' }, 1, /GROQ_API_KEY/],
  ])('says in one line what is wrong with %j %j', async (args, env, code, cause) => {
    const result = await research(args, env);
    expect(result).toMatchObject({ code, stdout: '' });
    expect(result.stderr.split('\n').filter((line) => !/^([…✓✗]| {2}↳|$)/.test(line))).toEqual([
      expect.stringMatching(cause),
    ]);
  });

  it('suggests --context when nothing can be reached', async () => {
    await Promise.all([world.search.close(), world.groq.close()]);
    expect(await research([QUESTION])).toMatchObject({ code: 1, stderr: expect.stringContaining('--context') });
  });

  it('stops on Ctrl-C', async () => {
    const writer = gate(analyst());
    world.groq.script = analyst({ write: writer.held });
    const { child, ended } = startProgram(['research', QUESTION], world.env);
    await writer.reached;
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ code: 130, stderr: expect.stringMatching(/Stopped\.\n$/) });
  });

  it.each(['utf8', 'utf16le'] as const)('reads a .env that Windows saved as %s', async (encoding) => {
    const lines = [
      '\ufeffFOOTNOTE_MODEL=',
      '  # GROQ_API_KEY=old',
      `export GROQ_API_KEY = "${world.env.GROQ_API_KEY}" # mine`,
    ];
    await writeFile(join(world.home, '.env'), lines.join('\r\n'), encoding);
    expect((await research([QUESTION], { GROQ_API_KEY: undefined })).stderr).toContain('✓ Wrote the report');
  });
});
