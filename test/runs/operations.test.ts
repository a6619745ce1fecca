import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { serveHealth } from '../../cli/health.ts';
import { startProgram } from '../cli/program.ts';
import { startDiscord } from '../fakes/discord/start.ts';
import { startSlack } from '../fakes/slack/start.ts';
import { QUESTION, startWorld } from '../fakes/world.ts';
import { PLATFORMS, setUpTeam } from '../setup-team.ts';

vi.setConfig({ testTimeout: 60_000 });
const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 40_000 });

/** A port that hangs up on everyone until it is given somewhere to pass them on to. */
async function startRelay() {
  let target: number | undefined;
  const server = createServer((socket) => {
    if (!target) return void socket.destroy();
    const onward = connect(target, '127.0.0.1');
    for (const end of [socket, onward]) end.on('error', () => end.destroy());
    socket.pipe(onward).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return {
    server,
    port: (server.address() as AddressInfo).port,
    passTo(url: string) {
      target = Number(new URL(url).port);
    },
  };
}

/** The real program, on both platforms. */
async function startFootnote(settings: Record<string, string> = {}, messageContent = true) {
  const [world, slack, discord, spare] = await Promise.all([
    startWorld({ plan: 'paid' }),
    startSlack(),
    startDiscord({ messageContent }),
    startRelay(),
  ]);
  await once(spare.server.close(), 'close');
  const env = { ...world.env, ...slack.env, ...discord.env, FOOTNOTE_HEALTH: String(spare.port), ...settings };
  const program = startProgram([], env);
  onTestFinished(async () => {
    program.child.kill('SIGKILL');
    await program.ended;
    await Promise.all([world.close(), slack.close(), discord.close()]);
  });

  async function health() {
    const response = await fetch(`http://127.0.0.1:${spare.port}`);
    return { status: response.status, ...((await response.json()) as object) };
  }
  async function getReport(fake) {
    const general = fake.addChannel('general');
    await fake.addUser('ana').command(general, 'research', QUESTION);
    const files = () => fake.threads(general).flatMap((at) => fake.messages(at).flatMap(({ files }) => files));
    await eventually(files).toHaveLength(1);
  }
  return { ...program, env, slack, discord, health, getReport, log: () => program.output.stdout };
}

describe('the footnote process', () => {
  it('serves both platforms, uploads included, and logs run ids but no secrets or words', async () => {
    const { slack, discord, env, child, ended, log, health, getReport } = await startFootnote();
    await eventually(log).toContain('"ready"');
    await eventually(health).toEqual({ status: 200, ok: true, store: 'up', slack: 'up', discord: 'up' });
    await Promise.all([getReport(slack), getReport(discord)]);
    await eventually(() => log().match(/"run":"\w{16}","ending":"answered"/g)).toHaveLength(2);

    child.kill('SIGTERM');
    const { code, stdout, stderr } = await ended;
    expect([code, stderr]).toEqual([0, '']);
    const secrets = Object.entries(env).filter(([name]) => /_(KEY|TOKEN)$/.test(name));
    for (const text of ['heat pump', 'unhandled', ...secrets.map(([, value]) => value)])
      expect(stdout).not.toContain(text);
  });

  it('names a missing app token and Message Content that is off, and works on Discord', async () => {
    const { discord, log, health, getReport } = await startFootnote({ SLACK_APP_TOKEN: '' }, false);
    await eventually(log).toContain('"ready"');
    expect(log()).toMatch(/SLACK_APP_TOKEN is missing.*connections:write/);
    expect(log()).toMatch(/Message Content is off.*Message Content Intent/);
    expect(await health()).toMatchObject({ status: 503, slack: 'down', discord: 'up' });
    await getReport(discord);
  });

  it('names a wrong Discord token, works on Slack, and leaves on SIGTERM while Slack hangs', async () => {
    const { slack, child, ended, log, getReport } = await startFootnote({ DISCORD_TOKEN: 'wrong' });
    await eventually(log).toMatch(/Discord rejected DISCORD_TOKEN.*"ready"/s);
    await getReport(slack);
    slack.hold('post');
    await slack.addUser('ben').command(slack.addChannel('lab'), 'research', QUESTION);
    child.kill('SIGTERM');
    expect(await ended).toMatchObject({ code: 0, stderr: '' });
  });

  it('ends with both fixes when both tokens are wrong', async () => {
    const { ended } = await startFootnote({ DISCORD_TOKEN: 'wrong', SLACK_BOT_TOKEN: 'wrong' });
    expect(await ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/SLACK_BOT_TOKEN.*DISCORD_TOKEN/) });
  });

  it('keeps trying platforms that are unreachable at start', async () => {
    const [toSlack, toDiscord] = await Promise.all([startRelay(), startRelay()]);
    const { slack, discord, log, health, getReport } = await startFootnote({
      SLACK_API_URL: `http://127.0.0.1:${toSlack.port}/api/`,
      DISCORD_API_URL: `http://127.0.0.1:${toDiscord.port}/api`,
    });
    await eventually(() => log().match(/I will keep trying/g)).toHaveLength(2);
    expect(await health()).toMatchObject({ status: 503, store: 'up', slack: 'down', discord: 'down' });
    toSlack.passTo(slack.env.SLACK_API_URL);
    toDiscord.passTo(discord.env.DISCORD_API_URL);
    await eventually(health).toMatchObject({ status: 200 });
    await getReport(slack);
  });

  it('reports a socket that is down and tokens that are revoked', async () => {
    const { slack, discord, log, health, output } = await startFootnote();
    await eventually(log).toContain('"ready"');
    const reconnect = slack.hold('connect');
    slack.dropSocket();
    await eventually(health).toMatchObject({ status: 503, slack: 'down', discord: 'up' });
    reconnect();
    await eventually(health).toMatchObject({ status: 200 });

    slack.revokeToken();
    discord.revokeToken();
    await slack.addUser('ana').mention(slack.addChannel('general'), 'hello');
    await eventually(log).toContain('SLACK_BOT_TOKEN is missing or wrong');
    await eventually(log).toContain('Discord rejected DISCORD_TOKEN');
    expect(await health()).toMatchObject({ status: 503, slack: 'down', discord: 'down' });
    expect(log() + output.stderr).not.toMatch(/unhandled|Error/);
  });
});

it.each(PLATFORMS)('tells the asker on %s when the store fails', async (platform) => {
  const { ana, general, services, privately, logs } = await setUpTeam(platform);
  const take = vi.spyOn(services().store.leases, 'take').mockRejectedValue(new Error('disk full at /secret'));
  for (const ask of [() => ana.mention(general, 'hello'), () => ana.command(general, 'research', QUESTION)]) {
    expect((await privately(ana, ask)).text).toContain('Something went wrong on my side');
  }
  take.mockRestore();
  expect(JSON.stringify(logs)).not.toContain('secret');
});

it('is unhealthy while the store fails', async () => {
  const failing = () => {
    throw new Error('database is locked');
  };
  const server = await serveHealth({ host: '127.0.0.1', port: 0 }, { store: failing });
  onTestFinished(() => void server.close());
  const response = await fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  expect([response.status, await response.json()]).toEqual([503, { ok: false, store: 'down' }]);
});
