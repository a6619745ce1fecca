import { startProgram } from '../cli/program.ts';
import { startDiscord } from '../fakes/discord/start.ts';
import { type Passing, relayAll } from '../fakes/relay.ts';
import { startSlack } from '../fakes/slack/start.ts';
import { startWorld } from '../fakes/world.ts';

export type Part = string | Pick<RegExp, 'test'>;

/** Each process takes seconds to start, and a dead one's runs wait six more. */
export const PATIENCE = { timeout: 240_000 };

/** A team whose bot runs in processes of its own, behind a network that can hold up any one call. */
export async function setUpProcesses(platform, { expect, onTestFinished }, options: Parameters<typeof startWorld>[0]) {
  const world = await startWorld({ plan: 'paid', ...options });
  const fake = await (platform === 'slack' ? startSlack() : startDiscord());
  const traps: { parts: Part[]; fate: 'hang' | 'withheld'; isSprung?: boolean }[] = [];
  const trapFor = ({ route, text }: Passing) => traps.find(({ parts }) => holds(`${route} ${text}`, parts));
  const calls: string[] = [];
  const network = await relayAll(
    world,
    { ...world.env, ...fake.env },
    {
      fateOf(call) {
        calls.push(`${call.route} ${call.text}`);
        return trapFor(call)?.fate ?? 'pass';
      },
      onDone: (call, fate) => fate !== 'pass' && Object.assign(trapFor(call) ?? {}, { isSprung: true }),
    },
  );
  const programs: ReturnType<typeof startProgram>[] = [];
  onTestFinished(async () => {
    for (const { child } of programs) child.kill('SIGKILL');
    await Promise.all(programs.map(({ ended }) => ended));
    await Promise.all([network.close(), fake.close(), world.close()]);
  });

  async function until<T>(read: () => T, message?: string) {
    await expect.poll(read, { timeout: 90_000, interval: 50, message }).toBeTruthy();
    return read() as NonNullable<T>;
  }

  function launch(args: string[] = [], env = {}) {
    const program = startProgram(args, { ...network.env, ...env });
    programs.push(program);
    return program;
  }

  /** What the bot has posted in a thread, by kind. */
  function shownIn(thread) {
    const posts = thread ? fake.messages(thread).filter(({ fromBot }) => fromBot) : [];
    return {
      progress: posts.filter(({ text }) => /^[✓✗…○] /.test(text)),
      answers: posts.filter(({ text, files }) => !/^[✓✗…○] /.test(text) && files.length === 0),
      files: posts.flatMap(({ files }) => files.map(({ name }) => ({ name }))),
    };
  }

  return {
    ...world,
    fake,
    site: network.site,
    until,
    launch,
    shownIn,
    /** How many calls have held all of these. */
    countCalls: (...parts: Part[]) => calls.filter((call) => holds(call, parts)).length,
    /** Resolves once the process is connected. */
    async start(args?: string[], env?: object) {
      const program = launch(args, env);
      await until(() => program.output.stdout.includes('"ready"') || program.child.exitCode !== null);
      expect(program.child.exitCode, program.output.stderr).toBeNull();
      return program;
    },
    /** Answers no call that holds all of `parts`. Resolves once there has been one. */
    async trap(fate: 'hang' | 'withheld', ...parts: Part[]) {
      const trap: (typeof traps)[0] = { fate, parts };
      traps.push(trap);
      await until(() => trap.isSprung, `a call with ${parts.join(' and ')}`);
    },
    clearTraps: () => traps.splice(0),
    /** Waits until the thread has an answer, and no progress message that can still be stopped. */
    endingIn: (thread) =>
      until(() => {
        const shown = shownIn(thread);
        return shown.answers.length > 0 && shown.progress.every(({ buttons }) => buttons.length === 0) && shown;
      }),
  };
}

const holds = (call: string, parts: Part[]) =>
  parts.every((part) => (typeof part === 'string' ? call.includes(part) : part.test(call)));

export async function kill({ child, ended }, signal = 'SIGKILL') {
  child.kill(signal);
  return ended;
}

/** The ids of the runs that a process has brought to their end. */
export const endedBy = ({ output }) => [...output.stdout.matchAll(/"run":"(\w+)","ending"/g)].map(([, id]) => id);
