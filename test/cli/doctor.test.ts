import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { type Check, lineOf, runCheck } from '../../cli/checks/check.ts';
import { checkDiscord } from '../../cli/checks/discord.ts';
import { checkStore } from '../../cli/checks/machine.ts';
import { checkModel } from '../../cli/checks/model.ts';
import { checkSearch } from '../../cli/checks/search.ts';
import { checkSlack } from '../../cli/checks/slack.ts';
import { settingsFrom } from '../../cli/settings.ts';
import { startDiscord } from '../fakes/discord/start.ts';
import { bitsOf, type Permission } from '../fakes/discord/world.ts';
import { startGroq } from '../fakes/groq.ts';
import { fakeTavily } from '../fakes/search/tavily.ts';
import { serve } from '../fakes/server.ts';
import { startSlack } from '../fakes/slack/start.ts';
import { startWorld } from '../fakes/world.ts';
import { runProgram } from './program.ts';

const INVITED: Permission[] = ['view', 'post', 'attach', 'history', 'thread', 'postInThreads'];

let world: Awaited<ReturnType<typeof startWorld>>;
beforeEach(async () => {
  world = await startWorld({ script: () => 'Hello.' });
});
afterEach(() => world.close());

const said = async (check: Check) => lineOf(await runCheck(check));

async function closing<T extends { close(): Promise<void> }>(starting: Promise<T>) {
  const fake = await starting;
  onTestFinished(() => fake.close());
  return fake;
}

async function deadAddress() {
  const { url, close } = await serve(() => {});
  await close();
  return url;
}

/** Passes calls on to a fake, and changes its answers where the fake has no control for a fault. */
function inFrontOf(target: string, amend: (path: string, answer: object) => [object, Record<string, string>?]) {
  return closing(
    serve(async ({ request: { method, headers }, url, json }) => {
      const authorization = headers.authorization ?? '';
      const response = await fetch(new URL(url.pathname, target), { method, headers: { authorization } });
      const [answer, extra] = amend(url.pathname, (await response.json()) as object);
      json(answer, response.status, extra);
    }),
  );
}

async function slackWithScopes() {
  const fake = await closing(startSlack());
  const front = await inFrontOf(fake.env.SLACK_API_URL, (_, answer) => [
    answer,
    { 'x-oauth-scopes': [...fake.scopes].join(',') },
  ]);
  return { ...fake, env: { ...fake.env, SLACK_API_URL: `${front.url}/api/` } };
}

async function discordWith({ invited = true, held = INVITED, application = {}, messageContent = true } = {}) {
  const fake = await closing(startDiscord({ messageContent }));
  const roles = [{ id: fake.botRole, permissions: bitsOf(held) }];
  const front = await inFrontOf(fake.env.DISCORD_API_URL, (path, answer) => {
    if (path.endsWith('/guilds')) return [invited ? answer : []];
    return [{ ...answer, ...(path.endsWith(`/guilds/${fake.team}`) ? { roles } : application) }];
  });
  return { ...fake, env: { ...fake.env, DISCORD_API_URL: `${front.url}/api` } };
}

async function plant(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(world.home, name)), { recursive: true });
    await writeFile(join(world.home, name), text, { mode: 0o644 });
  }
}

describe('footnote doctor', () => {
  it('passes a sound set-up, prints no secret, posts nothing and asks each model for one token', async () => {
    const [slack, discord] = await Promise.all([slackWithScopes(), discordWith()]);
    await plant({ 'boot.md': 'Be brief.', 'knowledge/office.md': 'The office is in Leeds.' });

    const { stdout, stderr, code } = await runProgram(['doctor'], { ...world.env, ...slack.env, ...discord.env });
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    for (const subject of 'Settings Model Slack Discord Search Store Sandbox boot.md Knowledge'.split(' ')) {
      expect(stdout).toContain(`✓ ${subject} `);
    }
    expect(stdout).toMatch(/^[✓!] Fonts .*\n(.*\n)+Nothing is wrong/m);
    expect(stdout).not.toMatch(/gsk_|xoxb-|xapp-|fake-discord/);
    expect(world.groq.requests.map(({ maxTokens }) => maxTokens)).toEqual([1, 1]);
    expect(slack.calls.map(({ method }) => method).sort()).toEqual(['apps.connections.open', 'auth.test']);
    expect(discord.calls.filter(({ route }) => !route.startsWith('GET'))).toEqual([]);
  });

  it('finds no fault in what is not set up, and points out the traps in .env', async () => {
    await plant({ '.env': 'GROK_API_KEY=gsk_secret\nFOOTNOTE_SEARCH=tavily\nEDITOR=vi\n' });
    const { stdout, code } = await runProgram(['doctor'], { ...world.env, GROQ_API_KEY: '' });
    expect(code).toBe(0);
    expect(stdout).toMatch(/^! Settings +GROK_API_KEY is no setting.*another FOOTNOTE_SEARCH.*chmod 600/);
    expect(stdout).toMatch(/^- Model .*quotes only.*\n- Slack .*\n- Discord /m);
    expect(stdout).not.toMatch(/gsk_secret|EDITOR/);
  });

  it('names each fault in the home folder, and exits although a tool leaves a timer running', async () => {
    await plant({
      'boot.md': 'Be brief. '.repeat(700),
      'skills/audit/SKILL.md': 'No header.',
      'tools/clock.mjs': 'setInterval(() => {}, 1000); export default { name: "clock" };',
      'knowledge/plan.pdf': '%PDF-1.7 broken',
    });
    const { stdout, code } = await runProgram(['doctor'], world.env);
    expect(stdout).toMatch(/✗ boot.md .*Move facts to knowledge/);
    expect(stdout).toMatch(/✗ Skills .*skills\/audit\/SKILL.md: it must start with/);
    expect(stdout).toMatch(/✗ Tools .*clock.mjs: A tool needs a description/);
    expect(stdout).toMatch(/✗ Knowledge .*plan.pdf.*\n\n4 faults to mend/);
    expect(code).toBe(1);
  });

  it('contacts nobody while a setting is malformed', async () => {
    const { stdout, code } = await runProgram(['doctor'], { ...world.env, REDIS_URL: 'hunter2' });
    expect(stdout).toMatch(/^✗ Settings +REDIS_URL is not a Redis address/);
    expect([code, world.groq.requests, world.search.queries]).toEqual([1, [], []]);
  });

  it('gives up on a check that hangs, and hides the words of one that crashes', async () => {
    expect((await runCheck(() => new Promise(() => {}), 10)).text).toMatch(/^No answer in/);
    expect(await said(() => Promise.reject(new TypeError('gsk_secret')))).toMatch(/^✗ [^_]+$/);
  });
});

describe('the model check', () => {
  const model = (changes = {}) => said((signal) => checkModel({ ...world.groq.settings, ...changes }, signal));

  it.each([
    [{ apiKey: 'gsk_wrong' }, /^✗ Groq does not accept GROQ_API_KEY. Copy a key from \S+$/],
    [{ model: 'mixtral-8x7b-32768' }, /^✗ .*mixtral-8x7b-32768. Set FOOTNOTE_MODEL/],
    [{ fastModel: 'nonesuch' }, /^✗ .*nonesuch. Set FOOTNOTE_FAST_MODEL/],
  ])('names the fix for %j', async (changes, line) => {
    expect(await model(changes)).toMatch(line);
  });

  it.each([
    ['spend-limit', /^✗ .*spending limit/],
    ['forbidden', /^✗ .*VPN/],
    ['day-limit', /^! .*daily allowance/],
    ['minute-limit', /^✓/],
  ] as const)('weighs %s', async (fault, line) => {
    world.groq.fail(fault);
    expect(await model()).toMatch(line);
  });

  it('tries a local server, and names a wrong address', async () => {
    const { settings, url } = await closing(startGroq({ local: {}, script: () => 'Hello.' }));
    expect(await model(settings)).toBe('✓ The model server answers with llama3.2.');
    expect(await model({ ...settings, server: { url } })).toMatch(/^✗ .*ends in \/v1/);
    expect(await model({ ...settings, server: { url: await deadAddress() } })).toMatch(/^✗ .*running at LLM_BASE_URL/);
  });
});

describe('the Slack check', () => {
  it.each([
    [{ SLACK_BOT_TOKEN: 'xoxb-wrong' }, /^✗ SLACK_BOT_TOKEN is missing or wrong/],
    [{ SLACK_BOT_TOKEN: 'xapp-fake-app-token' }, /^✗ SLACK_BOT_TOKEN is missing or wrong/],
    [{ SLACK_APP_TOKEN: '' }, /^✗ SLACK_APP_TOKEN is missing or wrong/],
    [{ SLACK_BOT_TOKEN: 'xapp-fake-app-token', SLACK_APP_TOKEN: 'xoxb-fake-bot-token' }, /^✗ The tokens are swapped/],
  ])('names the fix for %j', async (changes, line) => {
    const { env } = await slackWithScopes();
    expect(await said(() => checkSlack(settingsFrom({ ...env, ...changes }).slack))).toMatch(line);
  });

  it('names the scopes of the manifest that the app lacks', async () => {
    const { env, scopes } = await slackWithScopes();
    for (const scope of ['files:write', 'im:history']) scopes.delete(scope);
    expect(await said(() => checkSlack(settingsFrom(env).slack))).toMatch(/^✗ .*files:write and im:history.*reinstall/);
  });
});

describe('the Discord check', () => {
  it.each([
    [{ messageContent: false }, /^! .*switch on Bot > Message Content Intent/],
    [{ invited: false }, /^✗ The bot is in no server.*client_id=\d+&.*permissions=309237746688$/],
    [{ held: INVITED.slice(0, -1) }, /^✗ In Initech, give the bot's role "Send Messages in Threads" under/],
    [{ held: ['administrator'] as Permission[] }, /^✓/],
    [{ application: { interactions_endpoint_url: 'https://example.com' } }, /^✗ .*Interactions Endpoint URL/],
  ])('weighs %j', async (state, line) => {
    const { env } = await discordWith(state);
    expect(await said(() => checkDiscord(settingsFrom(env)))).toMatch(line);
  });

  it('says so when the bot is only in servers that it does not serve', async () => {
    const { env, team } = await closing(startDiscord());
    const serving = (FOOTNOTE_TEAMS: string) => said(() => checkDiscord(settingsFrom({ ...env, FOOTNOTE_TEAMS })));
    expect(await serving('')).toMatch(/^✓/);
    expect(await serving('1')).toMatch(RegExp(`^✗ .*not serve Initech.*list ${team} in FOOTNOTE_TEAMS`));
  });

  it('names a wrong token', async () => {
    const { env } = await discordWith();
    const settings = settingsFrom({ ...env, DISCORD_TOKEN: 'wrong' });
    expect(await said(() => checkDiscord(settings))).toMatch(/^✗ Discord rejected DISCORD_TOKEN.*Reset Token/);
  });
});

describe('the search check', () => {
  async function withTavily(tavilyApiKey?: string, failure?: 'plan' | 'outage', alone = false) {
    const tavily = await closing(fakeTavily(undefined, { key: 'tvly-right' }));
    tavily.failure = failure;
    const backends = alone ? ['tavily' as const] : ['searxng' as const, 'tavily' as const];
    const settings = { ...world.search.settings, backends, tavilyApiKey, urls: { tavily: tavily.url } };
    return said((signal) => checkSearch(settings, signal));
  }

  it('tries every account, although the first one works', async () => {
    expect(await withTavily('tvly-right')).toBe('✓ searxng and tavily answered.');
    expect(await withTavily('tvly-wrong')).toBe('✗ tavily: the key was refused; check TAVILY_API_KEY.');
    expect(await withTavily('tvly-right', 'plan')).toMatch(/^✗ .*out of credit/);
  });

  it('lets a keyless back end fail only while another works', async () => {
    expect(await withTavily(undefined, 'outage')).toMatch(/^! searxng answered. tavily: /);
    expect(await withTavily(undefined, 'outage', true)).toMatch(/^✗ tavily: .*add a search key/);
  });

  it("names the fix for SearXNG's switch, and for a back end that lacks its key", async () => {
    world.search.failure = 'json-off';
    expect(await said((signal) => checkSearch(world.search.settings, signal))).toMatch(/^✗ .*search.formats/);
    expect(await said((signal) => checkSearch({ backends: ['brave'] }, signal))).toMatch(/^✗ .*BRAVE_API_KEY/);
  });
});

describe('the store check', () => {
  it('names a home that is no folder, and a Redis that is down, without its password', async () => {
    await plant({ file: '' });
    expect(await said(() => checkStore({ home: join(world.home, 'file') }))).toMatch(/^✗ .*Set FOOTNOTE_HOME/);
    const redisUrl = (await deadAddress()).replace('http://', 'redis://:hunter2@');
    expect(await said(() => checkStore({ redisUrl }))).toMatch(/^✗ Redis at 127.0.0.1:\d+ does not answer/);
  });
});
