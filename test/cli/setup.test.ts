import { lstat, readdir, readFile, stat, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'dotenv';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { slackManifest } from '../../adapters/slack/manifest.ts';
import { withVariable } from '../../cli/env-file.ts';
import { readPasted } from '../../cli/setup/pasted.ts';
import { registry } from '../../commands/registry.ts';
import { startDiscord } from '../fakes/discord/start.ts';
import { startSlack } from '../fakes/slack/start.ts';
import { startWorld } from '../fakes/world.ts';
import { runProgram, startProgram } from './program.ts';

async function startScene() {
  const [world, slack, discord] = await Promise.all([startWorld({ script: () => 'Hi' }), startSlack(), startDiscord()]);
  const all: Record<string, string> = { ...world.env, ...slack.env, ...discord.env };
  const { GROQ_API_KEY, SEARXNG_URL, SLACK_APP_TOKEN, SLACK_BOT_TOKEN, DISCORD_TOKEN, ...env } = all;
  const secrets = { GROQ_API_KEY, SEARXNG_URL, SLACK_APP_TOKEN, SLACK_BOT_TOKEN, DISCORD_TOKEN };
  const close = () => Promise.all([world.close(), slack.close(), discord.close()]);
  return { world, env, secrets, path: join(world.home, '.env'), close };
}

describe('footnote setup', () => {
  let scene: Awaited<ReturnType<typeof startScene>>;
  beforeEach(async () => {
    scene = await startScene();
  });
  afterEach(() => scene.close());

  const setUp = (lines: string[], env = {}) => runProgram(['setup'], { ...scene.env, ...env }, lines.join('\n'));
  const saved = async () => parse(await readFile(scene.path));

  it('goes from nothing to a private .env, past wrong values, and keeps it all when run again', async () => {
    const { GROQ_API_KEY, SEARXNG_URL, SLACK_APP_TOKEN, SLACK_BOT_TOKEN, DISCORD_TOKEN } = scene.secrets;
    const { stdout, code } = await setUp([
      ...['gsk_wrong', 'gsk_two words', ` export GROQ_API_KEY="${GROQ_API_KEY}" `],
      ...['nameless', SEARXNG_URL],
      ...[SLACK_BOT_TOKEN, 'xapp-wrong', SLACK_APP_TOKEN, SLACK_BOT_TOKEN],
      ...['wrong', `Bot ${DISCORD_TOKEN}`],
    ]);
    expect(stdout.match(/^✗ .{20}/gm)).toEqual([
      '✗ Groq does not accept',
      '✗ That is incomplete, ',
      "✗ I can't tell whose t",
      '✗ That looks like your',
      '✗ SLACK_APP_TOKEN is m',
      '✗ Discord rejected DIS',
    ]);
    expect([code, await saved(), (await stat(scene.path)).mode & 0o777]).toEqual([0, scene.secrets, 0o600]);
    for (const secret of Object.values(scene.secrets)) expect(stdout).not.toContain(secret);
    const link = new URL(/https:\S+new_app\S+/.exec(stdout)?.[0] ?? '');
    expect(link.searchParams.get('manifest_json')).toBe(JSON.stringify(slackManifest(registry)));
    expect(stdout).toMatch(/Invite it to your server: \S+client_id=\d+/);

    expect((await setUp([])).stdout.match(/Enter to keep/g)).toHaveLength(5);
    expect(await saved()).toEqual(scene.secrets);
  });

  it('writes nothing when every step is skipped', async () => {
    expect((await setUp([])).stdout).toContain('chat in the terminal');
    expect(await readdir(scene.world.home)).toEqual([]);
  });

  it('names commands that work in a clone, when npm started it', async () => {
    expect((await setUp([], { npm_lifecycle_event: 'start' })).stdout).toMatch(/Run "npm start".*"npm start doctor"/s);
  });

  it('loses nothing to Ctrl-C', async () => {
    const { child, output, ended } = startProgram(['setup'], scene.env);
    child.stdin.write(`${scene.secrets.GROQ_API_KEY}\n`);
    await expect.poll(() => output.stdout).toContain('2 of 5');
    child.kill('SIGINT');
    expect([(await ended).code, await saved()]).toEqual([130, { GROQ_API_KEY: scene.secrets.GROQ_API_KEY }]);
  });

  it.each(['utf8', 'utf16le'] as const)('keeps the lines of a file in %s with a mark and CRLF', async (encoding) => {
    await writeFile(scene.path, '\ufeff# Clés\r\nGROQ_API_KEY=gsk_old one # mine\r\nOTHER=1', { encoding });
    const { GROQ_API_KEY, SEARXNG_URL } = scene.secrets;
    await setUp([GROQ_API_KEY, SEARXNG_URL]);
    expect(await readFile(scene.path, 'utf8')).toBe(
      `# Clés\r\nGROQ_API_KEY=${GROQ_API_KEY} # mine\r\nOTHER=1\r\nSEARXNG_URL=${SEARXNG_URL}\r\n`,
    );
  });

  it('writes through a link, and warns when the environment wins or a Slack token is alone', async () => {
    await writeFile(`${scene.path}.real`, '');
    await symlink(`${scene.path}.real`, scene.path);
    const { GROQ_API_KEY, SLACK_APP_TOKEN } = scene.secrets;
    const { stdout } = await setUp([GROQ_API_KEY, '', SLACK_APP_TOKEN], { GROQ_API_KEY: 'gsk_stale' });
    expect(stdout).toMatch(/Saved GROQ_API_KEY.*\n! The environment has another GROQ_API_KEY/);
    expect(stdout).toContain('Slack needs both');
    expect((await lstat(scene.path)).isSymbolicLink()).toBe(true);
  });

  it('saves a value that failed its check only when told to', async () => {
    scene.world.groq.fail('server-error', { times: 2 });
    await setUp([scene.secrets.GROQ_API_KEY, 'save', '', 'xapp-wrong', '']);
    expect(await saved()).toEqual({ GROQ_API_KEY: scene.secrets.GROQ_API_KEY });
  });
});

describe('a pasted value', () => {
  it.each([
    ['“tvly-abc”', { name: 'TAVILY_API_KEY', value: 'tvly-abc' }],
    ["BRAVE_API_KEY = 'abc';", { name: 'BRAVE_API_KEY', value: 'abc' }],
    ['SLACK_BOT_TOKEN=xapp-1\u200b', { name: 'SLACK_APP_TOKEN', value: 'xapp-1' }],
    ['DISCORD_BOT_TOKEN: abc==', { name: undefined, value: 'abc==' }],
  ])('is found in %s', (line, found) => {
    expect(readPasted(line)).toEqual(found);
  });
});

describe('saving a variable', () => {
  it('changes that variable and no other, and keeps every comment', () => {
    const line = fc.constantFrom(
      ...['', '# KEY=comment', 'KEY=', 'KEY=old # why', 'export KEY = "o#ld"', 'KEY: old', 'KEY_2=x', 'A="open'],
      ...['B="one\nKEY=inside\ntwo"', "KEY='one\ntwo'", 'C=`x` # why', 'KEY= # why', 'stray words'],
    );
    const value = fc.stringMatching(/^[\w#$&:/=\\-]{1,12}\w$/);
    const property = fc.property(fc.array(line), fc.constantFrom('\n', '\r\n'), value, (lines, newline, KEY) => {
      const before = lines.join(newline);
      const after = withVariable(before, 'KEY', KEY);
      expect(parse(after)).toEqual({ ...parse(before), KEY });
      expect(after.match(/# \w+/g)).toEqual(before.match(/# \w+/g));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
