import { expect } from 'vitest';
import { allWatches } from '../../../src/runs/watches/watches.ts';
import { article } from '../../fakes/world.ts';
import { setUpTeam } from '../../setup-team.ts';

export const TOPIC = 'heat pump sales in Europe';
export const POLAND = article(
  'Poland',
  'Heat pump sales in Poland rose by 31% in the first quarter, the most in Europe.',
);

/** A team whose clock stands at `start`, with the means to let time pass. */
export async function setUpWatching(platform, options = {}, start = '2027-03-10T12:00Z') {
  const team = await setUpTeam(platform, options);
  const { clock, services, privately, general } = team;
  const setClock = (time: string) => clock.advance(Date.parse(time) - clock.now());
  const watches = () => allWatches(services().store);
  setClock(start);

  /** The bell stands in for the scheduler's timer, which counts real time. */
  async function settle() {
    await services().store.bell.ring();
    const isWaiting = ({ paused, due, setAt }) => paused || (due > clock.now() && setAt - clock.now() < 86_400_000);
    await expect.poll(async () => (await watches()).every(isWaiting), { interval: 5 }).toBe(true);
    await team.idle();
  }

  return {
    ...team,
    setClock,
    watches,
    settle,
    async passTo(time: string) {
      setClock(time);
      await settle();
    },
    /** Lets time pass until the first watch has had this many more turns. */
    async turns(count = 1) {
      for (let turn = 0; turn < count; turn++) {
        clock.advance((await watches())[0].due - clock.now());
        await settle();
      }
    },
    watch: (user, words = `${TOPIC}, daily at 9`, at = general) =>
      privately(user, () => user.command(at, 'watch', words)),
    list: (user, at = general) => privately(user, () => user.command(at, 'watches')),
    press: (user, message, label) => privately(user, () => user.click(message, label)),
  };
}
