import { expect, onTestFinished } from 'vitest';
import { fakeClock } from './fakes/clock.ts';
import { startTeam, type TeamOptions } from './fakes/team.ts';

export { PLATFORMS } from './fakes/team.ts';

export const file = (name: string, text: string) => ({ name, bytes: Buffer.from(text) });
export const textOf = ({ bytes }) => Buffer.from(bytes).toString();

/** A team for one test, which fails if the bot breaks a rule of the platform. */
export async function setUpTeam(platform, options: TeamOptions = {}) {
  const clock = fakeClock();
  const team = await startTeam(platform, { clock, ...options });
  const { fake } = team;
  onTestFinished(async () => {
    await team.close();
    expect(fake.violations).toEqual([]);
  });

  // Discord shows a command as a placeholder, and then as its question in bold.
  const isSaid = ({ fromBot, text }) => fromBot && !/^(Footnote is thinking…|\*\*[^*]+\*\*)$/.test(text);
  const posts = (at) => fake.messages(at).filter(isSaid);
  const isProgress = ({ text }) => /^[✓✗…○] /.test(text);
  /** What the bot has said there, without progress messages and files. */
  const answers = (at) => posts(at).filter((post) => !isProgress(post) && post.files.length === 0);

  /** Waits until `read` gives something, and returns it. */
  async function until<T>(read: () => T) {
    await expect.poll(read).toBeTruthy();
    return read() as NonNullable<T>;
  }

  /** Waits for the bot's `nth` answer there, and for it to finish all its work. */
  async function answerIn(at, nth = 1) {
    await until(() => answers(at)[nth - 1]);
    await team.idle();
    return answers(at)[nth - 1];
  }

  return {
    ...team,
    clock,
    posts,
    answers,
    until,
    answerIn,
    progressIn: (at) => posts(at).filter(isProgress),
    filesIn: (at) => posts(at).flatMap(({ files }) => files),
    /** Types `/research`, and returns the thread that it opens. */
    async research(user, at, question, options?) {
      const before = fake.threads(at).length;
      await user.command(at, 'research', question, options);
      return until(() => fake.threads(at)[before]);
    },
    /** Mentions the bot, or in a DM just writes, and returns the answer. */
    async ask(user, at, text, files?) {
      const before = at.thread || at === user.dm ? answers(at).length : 0;
      const sent = await (at === user.dm ? user.say(at, text, files) : user.mention(at, text, files));
      return answerIn(at === user.dm ? at : sent.thread, before + 1);
    },
    /** Does something that is answered privately, and returns that answer. */
    async privately(user, action: () => Promise<unknown>) {
      const [shown, written] = [user.privateReplies().length, answers(user.dm).length];
      await action();
      return until(() => user.privateReplies().slice(shown).find(isSaid) ?? answers(user.dm)[written]);
    },
  };
}
