import { setTimeout } from 'node:timers/promises';
import { MINUTE, SECOND } from '../src/core/clock.ts';
import { startDiscord } from '../test/fakes/discord/start.ts';
import { groqSpeeds } from '../test/fakes/groq.ts';
import { type Fate, relayAll } from '../test/fakes/relay.ts';
import { startSlack } from '../test/fakes/slack/start.ts';
import { startWorld } from '../test/fakes/world.ts';
import { audit } from './soak/audit.ts';
import { build, type Reading, spread, startBotProcess, tally, timed, until } from './soak/bot-process.ts';
import { type Asked, populate, script, seeded } from './soak/traffic.ts';

const REQUESTS = 1000;
const PAUSE_MS = 500;
const DROP_EVERY = 100;
const TIME_TO_DRAIN = 5 * MINUTE;
const MOST_MEGABYTES = 400;
/** What the live heap may gain over the second half. */
const MOST_GROWTH_MEGABYTES = 10;
/** One call in ten meets one of these. */
const MISHAPS: Fate[] = ['fail', 'fail', 'fail', 'lost', 'lost', 'lost', 'slow', 'slow', 'hang', 'withheld'];

/** The real program on both platforms, behind a bad network. It takes 9 to 14 minutes, and fails if a promise is broken. */
export async function run(requests = REQUESTS): Promise<void> {
  build();
  const world = await startWorld({ plan: 'paid', limits: { tpm: 1e6 }, script, speeds: groqSpeeds });
  const fakes = { slack: await startSlack(), discord: await startDiscord() };
  const random = seeded(1);
  const calls: Fate[] = [];
  const limited: string[] = [];
  let isRough = false;
  const network = await relayAll(
    world,
    { ...world.env, ...fakes.slack.env, ...fakes.discord.env },
    {
      fateOf: () => (isRough && MISHAPS[Math.floor(random() * MISHAPS.length * 10)]) || 'pass',
      onDone({ route }, fate, status) {
        calls.push(fate);
        if (status === 429) limited.push(route.replace(/\d{6,}/g, ':'));
      },
    },
  );

  const acks: Record<'up' | 'down', number[]> = { up: [], down: [] };
  const teams = Object.entries(fakes).map(([platform, fake]) =>
    populate(fake, async (action, isCommand) => {
      // Discord asks for no acknowledgement of a message.
      if (platform === 'discord' && !isCommand) return;
      acks[fake.openSockets() > 0 ? 'up' : 'down'].push(await timed(() => action.catch(() => undefined)));
    }),
  );
  const bot = await startBotProcess(network.env);
  const asked: Asked[] = [];
  const readings: Reading[] = [];
  try {
    isRough = true;
    const started = Date.now();
    for (let number = 1; number <= requests; number++) {
      asked.push(teams[number % 2].ask(number));
      await setTimeout(PAUSE_MS / 2);
      if (number % DROP_EVERY === DROP_EVERY / 2) for (const fake of Object.values(fakes)) fake.dropSocket();
      if (number % (requests / 4) === 0) readings.push(await bot.read({ collect: true }));
      await setTimeout(PAUSE_MS / 2);
    }
    await until(() => audit(asked).faults.length === 0, { ms: TIME_TO_DRAIN, every: 2 * SECOND });
    console.log(`${requests} requests in ${Math.round((Date.now() - started) / SECOND)} s`);
    // Time for a second answer to show.
    await setTimeout(20 * SECOND);
    readings.push(await bot.read({ collect: true }));

    const { outcomes, faults } = audit(asked);
    const series = (name: keyof Reading): string => readings.map((reading) => Math.round(reading[name])).join(', ');
    console.log(`Outside calls: ${calls.length} (${tally(calls)})`);
    console.log(`Endings: ${tally(outcomes)}`);
    console.log(`Time to the ending: ${spread(bot.log.flatMap(({ ms }) => (ms === undefined ? [] : [Number(ms)])))}`);
    console.log(`Acknowledgements: ${spread(acks.up)}`);
    if (acks.down.length > 0) console.log(`The same while a socket was down: ${spread(acks.down)}`);
    console.log(`Megabytes after each quarter, and at rest: resident ${series('rss')}; live heap ${series('heap')}`);
    console.log(`Peak: ${series('peak')} MB. Longest pause of the event loop: ${series('longestPause')} ms`);
    console.log(`Answered with 429: ${tally(limited)}`);
    console.log(
      `Warnings and errors in the log: ${tally(bot.log.flatMap(({ level, msg }) => (level > 30 ? [msg] : [])))}`,
    );

    const [, half, , , last] = readings;
    const broken = [
      ...faults,
      ...fakes.slack.violations,
      ...fakes.discord.violations,
      ...(Math.max(...acks.up) > SECOND ? ['an acknowledgement took over a second'] : []),
      ...(last.peak > MOST_MEGABYTES ? [`memory passed ${MOST_MEGABYTES} MB`] : []),
      ...(last.heap - half.heap > MOST_GROWTH_MEGABYTES ? ['memory kept growing'] : []),
    ];
    console.log(`Broken promises: ${tally(broken)}`);
    if (broken.length > 0) process.exitCode = 1;
  } finally {
    await bot.stop();
    await Promise.all([network.close(), fakes.slack.close(), fakes.discord.close(), world.close()]);
  }
}
