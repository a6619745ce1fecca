import { execFile, fork, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { packageRoot } from '../../src/core/package.ts';
import type { Address } from '../../src/core/place.ts';
import type { NamedFile } from '../../src/core/request.ts';
import { localRequest } from '../../src/runs/run-locally.ts';
import { startDiscord } from '../../test/fakes/discord/start.ts';
import type { FakePlatform } from '../../test/fakes/platform.ts';
import { startSlack } from '../../test/fakes/slack/start.ts';
import type { startWorld } from '../../test/fakes/world.ts';
import { startBotProcess, until } from '../soak/bot-process.ts';

export type World = Awaited<ReturnType<typeof startWorld>>;

/** One way to use Footnote. Each call resolves when the person has the whole result. */
export interface Interface {
  /** The process that stays up between requests, if there is one. */
  pid?: number;
  home: Address;
  ask(text: string, files?: NamedFile[]): Promise<unknown>;
  research(question: string, options: { depth: string; format: string }): Promise<unknown>;
  /** One conversation, to be given a turn at a time. */
  converse(): { pid?: number; say(text: string): Promise<unknown>; end?(): Promise<unknown> };
  close(): Promise<unknown>;
}

async function chat(world: World, fake: FakePlatform): Promise<Interface> {
  const bot = await startBotProcess({ ...world.env, ...fake.env });
  async function see<T>(read: () => T): Promise<T> {
    const seen = await bot.whileAlive(until(read, { ms: 30_000 }));
    if (!seen) throw new Error(`The bot did not answer. Its last log line: ${JSON.stringify(bot.log.at(-1))}`);
    return seen;
  }
  const answers = (thread: Address) => fake.messages(thread).filter(({ fromBot, pinged }) => fromBot && pinged[0]);
  // A person and a channel for each request keep it clear of the limits on either, and of earlier answers.
  function newcomer() {
    const user = fake.addUser(randomUUID());
    return { user, channel: fake.addChannel(randomUUID()) };
  }
  return {
    pid: bot.pid,
    home: fake.addChannel('general'),
    async ask(text, files) {
      const { user, channel } = newcomer();
      const { thread } = await user.mention(channel, text, files);
      await see(() => answers(thread)[0]);
    },
    async research(question, options) {
      const { user, channel } = newcomer();
      await user.command(channel, 'research', question, options);
      const thread = await see(() => fake.threads(channel)[0]);
      await see(() => answers(thread)[0] && fake.messages(thread).some(({ files }) => files[0]));
    },
    converse() {
      const { user, channel } = newcomer();
      let thread: Address | undefined;
      return {
        async say(text) {
          // In a team's thread, most messages are not for the bot.
          const isForBot = text.endsWith('?');
          ({ thread } = await user[isForBot ? 'mention' : 'say'](thread ?? channel, text));
          if (isForBot) await see(() => answers(thread)[0]);
        },
      };
    },
    close: () => bot.stop().then(fake.close),
  };
}

async function terminal({ env, home }: World): Promise<Interface> {
  const program = join(packageRoot, 'dist/cli/main.js');
  const options = { env, cwd: home };
  const footnote = (...args: string[]) => promisify(execFile)(process.execPath, [program, ...args], options);
  await footnote('chat', '-p', '/help');
  return {
    home: localRequest('').place,
    async ask(text, files = []) {
      for (const { name, bytes } of files) await writeFile(join(home, name), bytes);
      await footnote('chat', '-p', text, ...files.flatMap(({ name }) => ['--context', name]));
    },
    research: (question, { depth, format }) => footnote('research', question, '--depth', depth, '--format', format),
    converse() {
      const child = spawn(process.execPath, [program, 'chat'], options);
      const answers = createInterface(child.stdout);
      return {
        pid: child.pid,
        say(text) {
          child.stdin.write(`${text}\n`);
          return once(answers, 'line');
        },
        end() {
          child.stdin.end();
          return once(child, 'exit');
        },
      };
    },
    close: async () => {},
  };
}

async function library({ settings }: World): Promise<Interface> {
  const program = new URL('./library.mjs', import.meta.url);
  const child = fork(program, [JSON.stringify(settings)], { execArgv: [], serialization: 'advanced' });
  const ended = once(child, 'exit');
  const died = ended.then(([code]) => Promise.reject(new Error(`The program ended with ${code}.`)));
  const reply = () => Promise.race([once(child, 'message'), died]);
  function order(...call: unknown[]) {
    child.send(call);
    return reply();
  }
  await reply();
  return {
    pid: child.pid,
    home: localRequest('').place,
    ask: (text, files) => order('chat', text, { files }),
    research: (question, { depth }) => order('research', question, { depth }),
    converse() {
      const conversation = randomUUID();
      return { say: (text) => order('chat', text, { conversation }) };
    },
    close() {
      child.kill();
      return ended;
    },
  };
}

export const INTERFACES: Record<string, (world: World) => Promise<Interface>> = {
  Slack: async (world) => chat(world, await startSlack()),
  Discord: async (world) => chat(world, await startDiscord()),
  Terminal: terminal,
  Library: library,
};
