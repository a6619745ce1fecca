import type { Request } from '../src/core/request.ts';
import { escapeLine } from '../src/reports/markdown-text.ts';
import type { Outcome } from '../src/runs/outcome.ts';
import { parseWish, type Wish, wishOf } from '../src/runs/watches/parse-wish.ts';
import { checkHasBot, startWatch } from '../src/runs/watches/start-watch.ts';
import type { Watching } from '../src/tools/watch.ts';
import { type Command, type Context, reply } from './command.ts';
import type { Accept } from './offers.ts';

export const watch: Command = {
  name: 'watch',
  description: 'Research a topic on a schedule, and post only what is new',
  text: { name: 'topic', description: 'And when, such as: EU battery regulation, Mondays at 9', required: true },
  options: [],
  run(invocation) {
    checkHasBot(invocation.request.place);
    return start(parseWish(invocation.text), invocation.request, invocation);
  },
};

/** The watch posts where it was asked for, which may be the channel above the button's thread. */
export const acceptWatch: Accept<Watching> = ({ topic, when }, context) =>
  start(wishOf(topic, when), context.run.request, context);

async function start(wish: Wish, request: Request, { services, lookUp }: Context): Promise<Outcome> {
  const { timeZone } = await lookUp.describeUser(request.author.id, request.place.team);
  return reply(escapeLine(await startWatch(wish, request, timeZone, services)));
}
